-- Measures and wraps at sizes whose products are not exact, so that a fused multiply and add would show.
local TEXT = "The quick, well-known fox — 12.5 kg — jumps. 今日は「晴れ」です。 Ещё é"
local FONTS = { "bold", "regular", "mono" }

function init() state.results = {} end

function update()
  local style = { size = 5 + math.random() * 40, font = FONTS[game.tick % 3 + 1], width = math.random() * 600 }
  state.results[game.tick] = { game.wrap(TEXT, style.width, style), game.measure(TEXT, style) }
end

function snapshot() return {} end

function autoplay() return {} end
