return {
  version = "1.5",
  luaversion = "5.1",
  tiledversion = "1.8.2",
  orientation = "orthogonal",
  renderorder = "right-down",
  width = 10,
  height = 6,
  tilewidth = 16,
  tileheight = 16,
  nextlayerid = 20,
  nextobjectid = 20,
  backgroundcolor = { 16, 32, 48 },
  properties = {
    ["boss"] = { id = 2 },
    ["fog"] = "#80ff0000",
    ["gravity"] = 9.5,
    ["next"] = "two.tmj",
    ["spawn"] = {
      ["x"] = 3
    },
    ["title"] = "Höhle \"1\" \\ x"
  },
  tilesets = {
    {
      name = "terrain",
      firstgid = 1,
      filename = "../tilesets/terrain.tsx"
    },
    {
      name = "props",
      firstgid = 9,
      tilewidth = 16,
      tileheight = 16,
      spacing = 2,
      margin = 1,
      columns = 2,
      image = "../assets/props.png",
      imagewidth = 36,
      imageheight = 36,
      objectalignment = "unspecified",
      tileoffset = {
        x = 0,
        y = 0
      },
      grid = {
        orientation = "orthogonal",
        width = 16,
        height = 16
      },
      properties = {},
      wangsets = {},
      tilecount = 4,
      tiles = {
        {
          id = 1,
          type = "coin",
          properties = {
            ["value"] = 5
          }
        }
      }
    },
    {
      name = "trees",
      firstgid = 13,
      tilewidth = 16,
      tileheight = 32,
      spacing = 0,
      margin = 0,
      columns = 2,
      image = "../assets/trees.png",
      imagewidth = 32,
      imageheight = 32,
      objectalignment = "center",
      tileoffset = {
        x = 2,
        y = -1
      },
      grid = {
        orientation = "orthogonal",
        width = 16,
        height = 32
      },
      properties = {},
      wangsets = {},
      tilecount = 2,
      tiles = {}
    },
    {
      name = "things",
      firstgid = 15,
      tilewidth = 24,
      tileheight = 12,
      spacing = 0,
      margin = 0,
      columns = 0,
      objectalignment = "unspecified",
      tileoffset = {
        x = 0,
        y = 0
      },
      grid = {
        orientation = "orthogonal",
        width = 1,
        height = 1
      },
      properties = {},
      wangsets = {},
      tilecount = 1,
      tiles = {
        {
          id = 2,
          image = "../assets/crate.png",
          width = 24,
          height = 12
        }
      }
    }
  },
  layers = {
    {
      type = "imagelayer",
      image = "../assets/sky.png",
      id = 1,
      name = "sky",
      visible = true,
      opacity = 1,
      offsetx = 110,
      offsety = 4,
      parallaxx = 0.5,
      parallaxy = 1,
      repeatx = false,
      repeaty = false,
      properties = {}
    },
    {
      type = "tilelayer",
      x = 0,
      y = 0,
      width = 10,
      height = 6,
      id = 2,
      name = "ground",
      visible = true,
      opacity = 1,
      offsetx = 0,
      offsety = 0,
      parallaxx = 1,
      parallaxy = 1,
      properties = {
        ["solid"] = true
      },
      encoding = "lua",
      data = {
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        5, 2147483653, 1073741829, 3221225477, 536870917, 2684354565, 1610612741, 3758096389, 0, 10,
        1, 2, 3, 4, 1, 2, 3, 4, 1, 2
      }
    },
    {
      type = "group",
      id = 3,
      name = "scenery",
      visible = true,
      opacity = 0.5,
      offsetx = 4,
      offsety = -2,
      parallaxx = 1,
      parallaxy = 0.5,
      tintcolor = { 255, 128, 128 },
      properties = {},
      layers = {
        {
          type = "tilelayer",
          x = 0,
          y = 0,
          width = 10,
          height = 6,
          id = 4,
          name = "plants",
          visible = true,
          opacity = 1,
          offsetx = 1,
          offsety = 0,
          parallaxx = 1,
          parallaxy = 0.5,
          properties = {},
          encoding = "lua",
          data = {
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            13, 0, 2147483662, 0, 17, 0, 9, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0
          }
        },
        {
          type = "tilelayer",
          x = 0,
          y = 0,
          width = 10,
          height = 6,
          id = 5,
          name = "secret",
          visible = false,
          opacity = 1,
          offsetx = 0,
          offsety = 0,
          parallaxx = 1,
          parallaxy = 1,
          properties = {},
          encoding = "lua",
          data = {
            1, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0
          }
        }
      }
    },
    {
      type = "objectgroup",
      draworder = "topdown",
      id = 6,
      name = "things",
      visible = true,
      opacity = 1,
      offsetx = 0,
      offsety = 0,
      parallaxx = 1,
      parallaxy = 1,
      properties = {},
      objects = {
        {
          id = 1,
          name = "hero",
          type = "start",
          shape = "point",
          x = 24,
          y = 40,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 2,
          name = "door",
          type = "exit",
          shape = "rectangle",
          x = 128,
          y = 32,
          width = 16,
          height = 32,
          rotation = 90,
          visible = true,
          properties = {
            ["locked"] = false
          }
        },
        {
          id = 3,
          name = "",
          type = "",
          shape = "ellipse",
          x = 8,
          y = 8,
          width = 20,
          height = 10,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 4,
          name = "ramp",
          type = "",
          shape = "polygon",
          x = 40,
          y = 60,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          polygon = {
            { x = 0, y = 0 },
            { x = 16, y = -8 },
            { x = 16, y = 0 }
          },
          properties = {}
        },
        {
          id = 5,
          name = "patrol",
          type = "",
          shape = "polyline",
          x = 50,
          y = 10,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          polyline = {
            { x = 0, y = 0 },
            { x = 30, y = 0.5 }
          },
          properties = {}
        },
        {
          id = 6,
          name = "gold",
          type = "",
          shape = "rectangle",
          x = 32,
          y = 16,
          width = 16,
          height = 16,
          rotation = 0,
          gid = 2147483658,
          visible = true,
          properties = {}
        },
        {
          id = 7,
          name = "turned",
          type = "",
          shape = "rectangle",
          x = 64,
          y = 4,
          width = 32,
          height = 16,
          rotation = 90,
          gid = 1073741826,
          visible = true,
          properties = {}
        },
        {
          id = 8,
          name = "tree",
          type = "",
          shape = "rectangle",
          x = 148,
          y = 44,
          width = 16,
          height = 32,
          rotation = 0,
          gid = 13,
          visible = true,
          properties = {}
        },
        {
          id = 9,
          name = "box",
          type = "",
          shape = "rectangle",
          x = 84,
          y = 14,
          width = 24,
          height = 12,
          rotation = 0,
          gid = 17,
          visible = true,
          properties = {}
        },
        {
          id = 10,
          name = "slime",
          type = "enemy",
          shape = "rectangle",
          x = 112,
          y = 60,
          width = 16,
          height = 16,
          rotation = 0,
          gid = 3,
          visible = true,
          properties = {
            ["lives"] = 3,
            ["speed"] = 30
          }
        },
        {
          id = 11,
          name = "sign",
          type = "",
          shape = "text",
          x = 0,
          y = 0,
          width = 60,
          height = 20,
          rotation = 0,
          visible = false,
          text = "Hello",
          wrap = true,
          properties = {}
        }
      }
    }
  }
}
