//! Gives the Windows program its icon.

fn main() {
    const ICON: &str = "../../assets/icon.ico";
    println!("cargo::rerun-if-changed={ICON}");
    if std::env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("windows") {
        return;
    }
    // A check from another system has no resource compiler, and needs none.
    if let Err(cause) = winresource::WindowsResource::new().set_icon(ICON).compile() {
        println!("cargo::warning=the program will have no icon: {cause}");
    }
}
