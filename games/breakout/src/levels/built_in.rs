//! The levels that come with the game.

pub const CAMPAIGN: &[u8] = include_bytes!("../../../../assets/levels/campaign.txt");
/// The pack that is played when no file is named.
pub const ENCORE: &[u8] = include_bytes!("../../../../assets/levels/encore.txt");
/// What stands under each of the gauntlet's bosses.
pub const ARENAS: &[u8] = include_bytes!("../../../../assets/levels/arenas.txt");

pub const ENCORE_NAME: &str = "Encore";
