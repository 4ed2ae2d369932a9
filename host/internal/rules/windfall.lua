---@meta
-- What the host gives to scripts, for the Lua language server. docs/scripting.md explains it.

---Everything that changes. Each module declares its own part.
---@class (partial) State
state = {}

---@class Buttons
---@field primary boolean
---@field secondary boolean

---@class Input
---@field x number from -1 (left) to 1
---@field y number from -1 (up) to 1
---@field pointer { x: number, y: number, active: boolean }
---@field held Buttons
---@field pressed Buttons true for exactly one step a press
input = {}

---@class BotInput
---@field x? number
---@field y? number
---@field pointer? { x: number, y: number, active?: boolean }
---@field held? { primary?: boolean, secondary?: boolean }
---@field pressed? { primary?: boolean, secondary?: boolean }

---@class Game
---@field tick integer 0 in `init`, 1 in the first `update`
---@field seed integer
---@field mode string
---@field width integer
---@field height integer
game = {}

---@param sound string the name of a WAV file in assets, without `.wav`
---@param options? { volume?: number, pitch?: number }
function game.play(sound, options) end

---Ends the run after this step.
---@param result { score: number }
function game.finish(result) end

---Lets `state` hold tables with this metatable. Call it while the scripts load.
---@generic T: table
---@param name string
---@param metatable T
---@return T metatable
function game.class(name, metatable) end

---@alias Color string|number[]

---Has one of `sprite`, `shape` and `text`.
---@class Item
---@field sprite? string
---@field shape? "rect"|"circle"
---@field text? string|number
---@field x number
---@field y number
---@field angle? number radians, clockwise
---@field scale? number
---@field prev_x? number
---@field prev_y? number
---@field prev_angle? number
---@field prev_scale? number
---@field stretch_x? number
---@field stretch_y? number
---@field color? Color
---@field bottom_color? Color
---@field opacity? number
---@field w? number
---@field h? number
---@field corner? number
---@field r? number
---@field stroke? number
---@field size? number
---@field align? "center"|"left"|"right"
---@field font? "bold"|"regular"|"mono"

---Items and further lists, from back to front.
---@alias Snapshot (Item|table|false)[]
