print(setmetatable({}, { __tostring = tostring }))
