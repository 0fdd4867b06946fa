package runtime

// Edition numbers what the engine computes: the price of each step, the limits, and the arithmetic.
// An action replays exactly on the edition that first ran it, and may differ on another.
// fabledc 0.1.0 is edition 1.
const Edition = 2
