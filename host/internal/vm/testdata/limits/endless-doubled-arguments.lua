local function f(...) return f(unpack({ ... }, 1, 2 * select("#", ...))) end pcall(f, 1)
