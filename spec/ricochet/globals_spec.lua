describe("ricochet.globals", function()
  local function load(hostGlobals)
    for _, name in ipairs { "Vector2", "Vector3", "Quaternion", "Mathf", "UnityEngine", "CS" } do
      rawset(_G, name, hostGlobals[name])
    end
    package.loaded["ricochet.globals"] = nil
    return require "ricochet.globals"
  end

  it("sets the globals that the module itself does not", function()
    require "ricochet"
    assert.is_nil(rawget(_G, "Vector3"))
    local ricochet = load {}
    for _, name in ipairs { "Vector2", "Vector3", "Quaternion", "Mathf" } do
      assert.equal(ricochet[name], _G[name])
      assert.equal(ricochet[name], _G.UnityEngine[name])
      assert.equal(ricochet[name], _G.CS.UnityEngine[name])
    end
  end)

  it("leaves a host's namespaces alone", function()
    load { UnityEngine = { Vector3 = "host" }, CS = { UnityEngine = { Time = "host" } } }
    assert.same({ Vector3 = "host" }, _G.UnityEngine)
    assert.same({ UnityEngine = { Time = "host" } }, _G.CS)
  end)
end)
