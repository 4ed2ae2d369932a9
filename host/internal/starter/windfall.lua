---@meta
-- What the host gives to scripts, for the Lua language server.

---Everything that changes. Each module declares its own part.
---@class (partial) State
state = {}

---Has a field for each declared button too.
---@class Buttons
---@field primary boolean
---@field secondary boolean
---@field [string] boolean

---@class Controls
---@field x number from -1 (left) to 1
---@field y number from -1 (up) to 1
---@field aim_x number the second stick, if `aim` is declared
---@field aim_y number
---@field pointer { x: number, y: number, active: boolean }
---@field held Buttons
---@field pressed Buttons true for exactly one step a press

---@class Player: Controls
---@field joined boolean

---What player 1 does.
---@class Input: Controls
---@field players Player[] one for each declared player
input = {}

---@class BotInput
---@field x? number
---@field y? number
---@field aim_x? number
---@field aim_y? number
---@field pointer? { x: number, y: number, active?: boolean }
---@field held? table<string, boolean?>
---@field pressed? table<string, boolean?>
---@field players? table<integer, BotInput|false> a player who is given a table joins

---@class Game
---@field tick integer 0 in `init`, 1 in the first `update`
---@field seed integer
---@field mode string
---@field width integer
---@field height integer
---@field saved table<string, any> what earlier runs of this game or mod kept, as it was when this run began
game = {}

---Plays a sound once.
---@param sound string the name of a WAV, OGG or MP3 file in assets, without its extension
---@param options? { volume?: number, pitch?: number, pan?: number }
function game.play(sound, options) end

---@class MusicOptions
---@field fade? number the seconds that the change takes, up to 60
---@field volume? number from 0 to 1

---Cross-fades to other music. The music that is playing is not started again.
---@param sound string|false|nil with no name, the music stops
---@param options? MusicOptions
function game.music(sound, options) end

---@class LoopOptions
---@field volume? number from 0 to 1
---@field pitch? number from 1/8 to 8
---@field pan? number from -1, the left, to 1
---@field id? string|number tells two loops of one sound apart

---Starts a sound that repeats, or adjusts it if it is playing.
---@param sound string
---@param options? LoopOptions
function game.loop(sound, options) end

---Stops the loop with that id or, with none, every loop of the sound.
---@param sound string
---@param options? { id?: string|number }
function game.stop(sound, options) end

---Shakes the picture for a moment, unless the player has reduced motion.
---@param distance number in units of the field
function game.shake(distance) end

---Returns a stand-in that is drawn, in a text, as the name of the player's key or button.
---@param control "x"|"y"|"primary"|"secondary"|"left"|"right"|"up"|"down"|"aim"|"aim_x"|"aim_y"|string
---@param player? integer 1 unless it is given
---@return string
function game.binding(control, player) end

---@class Result
---@field score number
---@field title? string
---@field summary? string one line
---@field practice? boolean puts the score in the practice table

---A run that `check_runs()` asks `windfall check` to play.
---@class CheckRun
---@field mode? string
---@field ticks? integer
---@field saved? table<string, any> the game's saved data at its start

---Ends the run after this step.
---@param result Result
function game.finish(result) end

---@class DeclaredMode
---@field name string what `--mode` takes and `game.mode` holds
---@field title? string
---@field about? string
---@field daily? boolean the seed is the UTC date
---@field check_share? number `windfall check` plays only this fraction of the usual steps

---@class DeclaredButton
---@field name string its field in `input.held` and `input.pressed`
---@field title? string
---@field keys? string[]|string such as `{ "Z", "Space" }`
---@field keys2? string[]|string for the second person at the keyboard
---@field mouse? string[]|string such as `{ "left" }`
---@field pad? string[]|string such as `{ "A", "RT" }`

---@class DeclaredOption
---@field name string what `game.option` and `--option` take
---@field title? string
---@field about? string
---@field default? number|boolean|string a boolean makes it a switch; only a choice can do without
---@field min? number
---@field max? number
---@field step? number
---@field choices? (string|number)[]

---Returns the value that an option has in this run: the caller's own, or else the game's.
---@param name string
---@return any
function game.option(name) end

---Keeps a copy of some plain data for later runs, which find it in `game.saved`.
---Call it from `init`, `update` or `reloaded`.
---@param key string
---@param value number|string|boolean|table|nil nil deletes it
function game.save(key, value) end

---@class Declaration
---@field options? DeclaredOption[]
---@field modes? DeclaredMode[]
---@field default_mode? string the name of a declared mode, which moves to the front
---@field music? string that of the title, and of a run until it calls `game.music`
---@field primary? string|false what the button does, or false if it is not used
---@field secondary? string|false
---@field buttons? DeclaredButton[]
---@field aim? string|boolean a second stick, and what it does
---@field players? integer how many can play, up to 4

---Tells the menus about the game. Call it while the scripts load, as often as you like.
---@param declaration Declaration
function game.declare(declaration) end

---Gives a class a name of your choice in saved runs. `state` may hold its instances without that too.
---Call it while the scripts load.
---@generic T: table
---@param name string
---@param metatable T
---@return T metatable
function game.class(name, metatable) end

---@class Expectation
---@field what string what the name is of, such as "event"
---@field name any
---@field among? table a list of the known names, or a table keyed by them; leave it out for a "sprite" or a "sound"
---@field open? boolean a new name is fine, unless it is nearly a known one

---Has an unknown name pointed out, with "did you mean", in the console and by `windfall check`.
---@param expectation Expectation
---@return string? complaint nil if the name is fine
function game.expect(expectation) end

---Has `windfall check` give a hint, which does not fail it. A player never sees it.
---@param message string if it begins with the path of a field, the hint shows the line that sets the field
function game.hint(message) end

---A bundled font, or one that `game.font` declared.
---@alias FontName "bold"|"regular"|"mono"|string

---@class FontOptions
---@field fallback? FontName[]|FontName the fonts for the characters that this one lacks
---@field pixels? boolean draws it with hard edges, on whole pixels
---@field everywhere? boolean makes it a fallback of all text, that of other mods too
---@field line_height? number in font sizes; 1.3 by default

---Lets texts use a font. Call it while the scripts load.
---@param name string that of a TTF, OTF or TTC file in assets, without its extension
---@param font_options? FontOptions
---@return string name for the `font` of a text
function game.font(name, font_options) end

---@class TextStyle
---@field size? number
---@field font? FontName

---@class MeasuredStyle: TextStyle
---@field width? number wraps the text to this first

---Returns the size that a text is drawn at. It is the same on every machine.
---@param text string|number
---@param style? MeasuredStyle|Item
---@return number width that of the longest line
---@return number height
function game.measure(text, style) end

---Puts in line breaks, so that no line is wider than `width`.
---@param text string|number
---@param width number
---@param style? TextStyle|Item
---@return string wrapped
---@return integer lines
function game.wrap(text, width, style) end

---A text that is wrapped to a width. `x` and `y` are its top left corner.
---@class ParagraphItem: Item
---@field shape "paragraph"
---@field text string|number
---@field width number
---@field x? number
---@field y? number

---@alias Color string|number[]

-- `number|any` lets a field be left out, and unlike `number?` needs no test for nil where it is read.

---Has one of `sprite`, `shape` and `text`.
---Lines, polygons, groups, tiles and a group's items may leave out `x` and `y`.
---@class Item
---@field sprite? string
---@field shape? "rect"|"circle"|"line"|"polygon"|"group"|"player"|"tiles"|"paragraph"
---@field text? string|number
---@field x number|any
---@field y number|any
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
---@field font? FontName
---@field outline_color? Color

---A sprite or a shape that is drawn once for each body. `x` and `y` shift them all.
---@class SwarmItem: Item
---@field swarm Swarm
---@field fade? number the last seconds of a body's life, over which it fades out
---@field x? number
---@field y? number

---A line or a polygon. Its points are measured from its `x` and `y`.
---@class PathItem: Item
---@field points number[] x1, y1, x2, y2 and so on
---@field prev_points? number[] blended from, if it has the same length
---@field closed? boolean joins a line's last point to its first
---@field width? nil a line's width is called stroke
---@field x? number
---@field y? number

---A rectangle by its top left corner, or a list of the same four numbers.
---@alias Clip { x?: number, y?: number, w: number, h: number }|number[]

---Moves, turns, scales, fades and clips its items as one. A camera is a group.
---With `shape = "player"`, it also marks its items as those that a ghost is drawn with.
---@class GroupItem: Item
---@field items Snapshot|Item
---@field blend? "normal"|"add"|false
---@field clip? Clip|false in the group's own coordinates
---@field prev_clip? Clip|false
---@field prev_opacity? number
---@field camera? boolean tells trails and hitboxes whether this is a camera
---@field hide_in? "title"|"reduced_motion"|"full_motion"
---@field x? number
---@field y? number

---@alias GroupPose { x?: number, y?: number, angle?: number, scale?: number, stretch_x?: number, stretch_y?: number }

---Takes a point outside a group, such as the pointer, to the group's own coordinates.
---@param group GroupItem|GroupPose
---@param x number
---@param y number
---@return number x
---@return number y
function game.to_group(group, x, y) end

---Takes a point in a group to the coordinates around the group.
---@param group GroupItem|GroupPose
---@param x number
---@param y number
---@return number x
---@return number y
function game.from_group(group, x, y) end

---Gives the first result of `draw(...)`. In `snapshot()`, it skips the call until what `draw` reads changes.
---@generic T
---@param draw fun(...): T
---@param ... any
---@return T
function game.cached(draw, ...) end

---Writes any value as text, with what its tables hold: `print(game.inspect(state.crows))`.
---@param value any
---@param depth? integer How many levels of tables to open, from 0 to 20, which is the default.
---@return string
function game.inspect(value, depth) end

---@class SwarmBody
---@field x? number
---@field y? number
---@field prev_x? number
---@field prev_y? number
---@field vx? number
---@field vy? number
---@field life? number
---@field r? number the radius for `overlapping` and `cull`
---@field angle? number
---@field scale? number
---@field color? Color
---@field tag? number your own

---A rectangle or a circle, around its centre.
---@alias SwarmArea { x: number, y: number, w: number, h: number }|{ x: number, y: number, r: number }

---Many like bodies, numbered from 1 to `#swarm`. Only `cull` changes their numbers.
---@class Swarm
---@operator len: integer
local Swarm = {}

---Makes an empty swarm, to keep in `state`.
---@return Swarm
function game.swarm() end

---@param body SwarmBody
---@return integer number
function Swarm:add(body) end

---@param number integer
---@return table body a copy, with every field of a SwarmBody
function Swarm:get(number) end

---Changes the fields that are given. A position without its previous one is a teleport.
---@param number integer
---@param changes SwarmBody
function Swarm:set(number, changes) end

---Accelerates every body, and moves it by its velocity.
---@param dt number
---@param ax? number
---@param ay? number
function Swarm:move(dt, ax, ay) end

---Takes `dt` off every life.
---@param dt number
function Swarm:age(dt) end

---Removes the bodies with no life left, and those outside `bounds`.
---@param bounds? SwarmArea
---@return integer removed
function Swarm:cull(bounds) end

---Lists the bodies that overlap an area. With a swarm, `ours[k]` overlaps `theirs[k]`.
---@param other SwarmArea|Swarm
---@return integer[] ours
---@return integer[] theirs
function Swarm:overlapping(other) end

---Sizes are in units of the field, whatever the picture's density.
---@class SheetOptions
---@field frame_width? integer
---@field frame_height? integer
---@field margin? integer the gap before the first row and column
---@field spacing? integer the gap between two frames
---@field pixels? boolean keeps the picture's pixels sharp

---An animation from Aseprite.
---@class SheetTag
---@field from integer
---@field to integer
---@field direction "forward"|"reverse"|"pingpong"|"pingpong_reverse"
---@field duration number the seconds of all its repeats, or of one round if it loops
---@field repeats? integer nil if it loops

---A rectangle by its centre, measured from the centre of the frame.
---@class SheetSlice
---@field x number
---@field y number
---@field w number
---@field h number
---@field pivot_x? number
---@field pivot_y? number

---@class SpriteSheet
---@field name string
---@field frames integer how many there are
---@field frame_width number
---@field frame_height number
---@field tags table<string, SheetTag>
local SpriteSheet = {}

---Divides a sprite into frames, by the options or by Aseprite's JSON beside it. Call it while the scripts load.
---@param name string
---@param layout? SheetOptions
---@return SpriteSheet
function game.sprite(name, layout) end

---Returns the frame that a tag shows so long after it began.
---@param tag string|nil nil loops through all the frames
---@param seconds number
---@return integer
function SpriteSheet:frame(tag, seconds) end

---Returns nil for a frame in which the slice is absent.
---@param name string
---@param frame? integer|string
---@return SheetSlice?
function SpriteSheet:slice(name, frame) end

---An item of a sprite that `game.sprite` has declared.
---@class FrameItem: Item
---@field sprite string|SheetDescription
---@field frame? integer|string counted from 1 along the rows, or a name from Aseprite
---@field flip_x? boolean
---@field flip_y? boolean

---Draws a tile map. `x`, `y` is its top left corner.
---@class TilesItem: Item
---@field map TileMap
---@field sheet string|SheetDescription the name of a declared sprite
---@field first_frame? integer The tile that shows the sheet's first frame. Lower ones are left out.
---@field last_frame? integer Higher tiles are left out.
---@field tile_width? number
---@field tile_height? number
---@field x? number
---@field y? number

---@class TileFlips
---@field flip_x? boolean
---@field flip_y? boolean
---@field flip_diagonal? boolean swaps the picture's two axes, before the other flips

---A grid of frames. Columns, rows and frames are counted from 1, and frame 0 is empty.
---@class TileMap
---@operator len: integer
local TileMap = {}

---Makes an empty tile map, to keep in `state`.
---@param columns integer
---@param rows integer
---@return TileMap
function game.tilemap(columns, rows) end

---@param column integer
---@param row integer
---@return integer frame
function TileMap:get(column, row) end

---@param column integer
---@param row integer
---@param frame integer
---@param flips? TileFlips
function TileMap:set(column, row, frame, flips) end

---Sets a rectangle of tiles, from its top left cell.
---@param column integer
---@param row integer
---@param width integer
---@param height integer
---@param frame integer
---@param flips? TileFlips
function TileMap:fill(column, row, width, height, frame, flips) end

---@param column integer
---@param row integer
---@return boolean flip_x
---@return boolean flip_y
---@return boolean flip_diagonal
function TileMap:flips(column, row) end

---@return integer columns
---@return integer rows
function TileMap:size() end

---Tells whether the map has a cell. The other methods take no cell outside it.
---@param column number
---@param row number
---@return boolean
function TileMap:contains(column, row) end

---@return TileMap
function TileMap:copy() end

---@class CsvOptions
---@field separator? string One character. Without it, the file's first row decides.
---@field header? boolean With false, every row is a list of its cells.
---@field text? boolean|string[] Keeps all cells as text, or those of some columns.
---@field decimal? "."|","

---Reads a file of the rules or of this mod. Its lines end in "\n".
---@param path string
---@return string
function game.read_text(path) end

---Returns fresh tables. A null is nil, but false in a list.
---@param path string
---@return any
function game.read_json(path) end

---Returns a table for each row, keyed by the names in the first.
---@param path string
---@param options? CsvOptions
---@return table[] rows
---@return string[] names
function game.read_csv(path, options) end

---Stands for a sheet in an item's `sprite` or `sheet`, with no declaration. The items of a Level have these.
---@class SheetDescription
---@field name string
---@field frame_width? integer
---@field frame_height? integer
---@field margin? integer
---@field spacing? integer
---@field pixels? boolean

---A map from Tiled. Positions are in its pixels.
---@class Level
---@field width integer in tiles
---@field height integer in tiles
---@field tile_width integer
---@field tile_height integer
---@field class string
---@field background? string
---@field properties table<string, any>
---@field items table Draws all that is visible.
---@field layers table<string, LevelLayer>
---@field layer_list LevelLayer[] All but the groups, from back to front.
---@field tiles table<integer, LevelTile?> By frame.
---@field tilesets table<string, LevelTileset>
---@field origin_x number Where Tiled has 0, 0 in an infinite map.
---@field origin_y number
---@field parallax_origin_x number
---@field parallax_origin_y number

---@class LevelLayer
---@field name string
---@field kind "tiles"|"objects"|"image"|"group"
---@field class string
---@field group? string
---@field properties table<string, any>
---@field items table
---@field visible boolean
---@field opacity number
---@field color? string
---@field x number
---@field y number
---@field parallax_x number
---@field parallax_y number
---@field map TileMap Only in a layer of tiles.
---@field objects LevelObject[] Only in a layer of objects.
---@field repeat_x? boolean
---@field repeat_y? boolean

---@class LevelObject
---@field id integer
---@field name string
---@field type string
---@field shape "rect"|"ellipse"|"capsule"|"point"|"polygon"|"line"|"text"|"tile"
---@field x number The top left corner, even of a tile.
---@field y number
---@field width number
---@field height number
---@field angle number
---@field visible boolean
---@field properties table<string, any>
---@field points? number[]
---@field text? string
---@field frame? integer
---@field flip_x? boolean
---@field flip_y? boolean
---@field item? table Draws a tile object.

---@class LevelTile
---@field type string
---@field properties table<string, any>
---@field objects LevelObject[] Its collision shapes.
---@field animation? { frame: integer, seconds: number }[]

---@class LevelTileset
---@field first_frame integer
---@field last_frame integer
---@field properties table<string, any>
---@field sheet SheetDescription|any nil for a collection of images; it may be given as an item's `sprite`

---@class TiledOptions
---@field pixels? boolean Keeps the edges of pixels sharp.
---@field hide? string[] Layers to leave out of `items`.

---Reads a map that was exported from Tiled, as JSON or Lua.
---@param path string
---@param options? TiledOptions
---@return Level
function game.read_tiled(path, options) end

---Returns the names of the data files and scripts in a folder, in order.
---@param folder? string
---@return string[]
function game.files(folder) end

---Items and further lists, from back to front.
---@class Snapshot
---@field [integer] Item|SwarmItem|table|false|nil
---@field hide_in? "title"|"reduced_motion"|"full_motion"
