local support, definitions = require "spec.support", require "spec.definitions"
local ricochet = require "ricochet"

local function setOf(list, key)
  local set = {}
  for _, item in ipairs(list) do
    set[key and item[key] or item] = true
  end
  return set
end

-- Properties and constants cannot be listed from Lua, so every word of their source is tried.
local function membersOf(class)
  local members = {}
  for name in pairs(class) do
    members[name] = not name:find "^__" and not name:find "^%l" or nil
  end
  members.engine = class.Attach and true -- nil until Attach is called
  if class == ricochet.Path then
    local path = class.Line({ ricochet.Vector3.zero, ricochet.Vector3.one }, 1)
    members.duration, members.length = path.duration and true, path.length and true
  end
  if not getmetatable(class) then return members end
  local value = class.New()
  local words = support.run "cat src/binding/values/*.c"
  for name in (words .. '"x" "y" "z" "w"'):gmatch '"(%w+)"' do
    members[name] = (class[name] or value[name]) and true
  end
  return members
end

-- The names in the first column of the tables under the given headings.
local function documented(pages, ...)
  local names, wanted, heading = {}, setOf { ... }, nil
  for line in support.run("cat " .. pages:gsub("%S+", "docs/%0.md")):gmatch "[^\n]+" do
    heading = line:match "^## (.*)" or heading
    for code in (wanted[heading] and line:match "^|(.-)|" or ""):gmatch "`(.-)`" do
      names[code:gsub("%(.*", ""):match "[%w_]+$"] = true
    end
  end
  return names
end

describe("the definitions and the manual", function()
  for name, pages in pairs {
    ricochet = { "values", "ricochet" },
    Vector3 = { "values", "Vector3 and Vector2", "Vector3 alone" },
    Vector2 = { "values", "Vector3 and Vector2", "Vector2 alone" },
    Quaternion = { "values", "Quaternion" },
    Mathf = { "values", "Mathf" },
    Path = { "targets", "Paths" },
    Arena = { "arena events flight targets solids queries online", "Calls" },
  } do
    it("have exactly the members of " .. name, function()
      local members = membersOf(ricochet[name] or ricochet)
      assert.same(members, setOf(definitions[name], "name"))
      assert.same(members, documented(support.unpack(pages)))
    end)
  end

  it(
    "have exactly the members of a sketch",
    function() assert.same(membersOf(require "ricochet.sketch"), documented("sketch", "Calls")) end
  )

  it("have exactly a kind's options and an event's fields", function()
    local options, fields = {}, {}
    for name in support.read("src/binding/arena/kind_methods.c"):match("KIND_OPTIONS%[%] = (%b{})"):gmatch '"(%w+)"' do
      options[name] = true
    end
    assert.same(options, setOf(definitions.KindOptions, "name"))
    assert.same(options, documented("flight", "Kinds"))

    local function note(event)
      for name in pairs(event) do
        fields[name] = true
      end
    end
    local V, arena = ricochet.Vector3, require("spec.arena.scenes").room()
    arena:AddTarget { position = V(1, 0, 5), parts = { { radius = 1 } }, data = 1 }
    arena:Fire(arena:Define { onBounce = note, onHit = note, onEnd = note }, V(5, 0, 5), V.right, 1)
    arena:Step(60)
    assert.same(fields, setOf(definitions.ArenaEvent, "name"))
    assert.same(fields, documented("events", "The event"))
  end)

  it("name every member that ricochet.tolua adds", function()
    local page = support.read "docs/porting.md"
    for name in support.read("src/ricochet/tolua.lua"):gmatch "\n%l* ?%u%w+%.(%w+)" do
      assert(page:find(name .. "%f[%W]"), name)
    end
  end)
end)

describe("the links in", function()
  local function anchorsOf(page)
    local anchors = {}
    for heading in ("\n" .. support.read(page)):gmatch "\n#+ ([^\n]+)" do
      anchors[heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-")] = true
    end
    return anchors
  end

  for page in support.run("ls *.md docs/*.md"):gmatch "%S+" do
    it(page .. " lead to files and headings", function()
      for link in support.read(page):gsub("```.-```", ""):gmatch "%]%(([^:)]+)%)" do
        local file, anchor = link:match "^([^#]*)#?(.*)"
        local path = file == "" and page or page:gsub("[^/]+$", "") .. file
        assert(io.open(path)):close()
        assert(anchor == "" or anchorsOf(path)[anchor], link)
      end
    end)
  end
end)

describe("the examples in", function()
  for page in support.run("ls README.md docs/*.md"):gmatch "%S+" do
    local text = support.read(page)
    if text:find "```lua" then
      it(page .. " print what they say", function()
        for code in text:gmatch "```lua\n(.-)```" do
          local want = {}
          for line in code:gmatch "%-%-> ([^\n]*\n)" do
            want[#want + 1] = line
          end
          if jit or not code:find 'require "ffi"' then
            assert.equal(table.concat(want), (support.runScript(code):gsub("\t", " ")))
          end
        end
      end)
    end
  end
end)
