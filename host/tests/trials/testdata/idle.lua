-- Touches nothing.
return function() end
