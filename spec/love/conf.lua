dofile "examples/love-fishing/conf.lua"
