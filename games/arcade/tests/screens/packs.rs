//! Breakout's own page.
