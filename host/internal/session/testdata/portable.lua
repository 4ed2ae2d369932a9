-- Folds every bit of each result into the state, so that one wrong bit changes the hash.
local function fold(x)
  local fraction, exponent = math.frexp(x)
  if x ~= x or math.abs(x) == math.huge then fraction, exponent = 0.5, #tostring(x) end
  state.sum = (state.sum * 31 + fraction * 2 ^ 53 % 1000003 + exponent) % 1000000007
end

function init() state.sum, state.words = 0, {} end

function autoplay() return { x = math.sin(game.tick / 7), pointer = { x = game.tick * 2.345, y = 0.5 } } end

function update(dt)
  for _, size in ipairs { 1, 1, 10, 700, 1e7, 1e19, 1e-9 } do
    local x, y = (math.random() * 2 - 1) * size, math.random() * 9 - 4 + input.x * dt
    for name, f in pairs(math) do
      if type(f) == "function" and not name:find("^random") then fold(f(x, y)) end
    end
    fold(math.abs(x) ^ y)
    fold(x % y)
    fold(x * y + input.pointer.x)
    fold(math.random(1e15))
    -- Converting a number that does not fit is up to the CPU.
    local wild = x * 1e300 * y
    local t = { [size] = 1, [2 ^ 63] = 2, [-2 ^ 63] = 3 }
    t[wild] = 4
    state.words[size] = ("%d %x %.17g %g %s"):format(wild, x, y, 0 / 0, ("text"):sub(wild)) .. x .. t[wild] .. #t
    for byte in state.words[size]:gmatch(".") do fold(byte:byte()) end
  end
  state.nan = math.sqrt(-1) * 0
end

function snapshot() return {} end
