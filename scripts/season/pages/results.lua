-- The page after a season has only one button, which ends the run.
local results = require "results"

local page = { first = "done" }

---@return Button[]
function page.buttons()
  return { { id = "done", x = game.width / 2, y = 650, w = 280, h = 60 } }
end

function page.press()
  results.finish()
end

return page
