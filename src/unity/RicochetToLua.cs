// Opens ricochet in tolua: Ricochet.Open(luaState), after luaState.Start().
using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace LuaInterface
{
    public static class Ricochet
    {
#if (UNITY_IPHONE || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "ricochet";
#endif

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern void ricochet_push_opener(IntPtr L);

        // tolua asks GetLuaValueType which struct a value is, just before it reads the value.
        const string Attach = @"
            local open, nameOf, box, slot = ...
            assert(rawget(_G, 'GetLuaValueType'), 'call Ricochet.Open after LuaState.Start')
            package.preload.ricochet = open
            local ricochet = require 'ricochet'
            if ricochet.engine then return end
            ricochet.Attach { Vector2 = Vector2, Vector3 = Vector3, Quaternion = Quaternion }

            local valueType, multiply, types = GetLuaValueType, Quaternion.__mul, {}
            for _, name in ipairs { 'Vector2', 'Vector3', 'Quaternion' } do
                local class, ours = _G[name], ricochet[name]
                types[ours] = valueType(class.New())
                -- Setters read a value through Get. One call into C is quicker than one a field.
                local get, getOurs = class.Get, ours.Get
                function class.Get(value)
                    if getmetatable(value) == ours then return getOurs(value) end
                    return get(value)
                end
            end
            function GetLuaValueType(value)
                local ours = types[getmetatable(value)]
                if not ours or type(value) ~= 'userdata' then return valueType(value) end
                box(value, ours, slot)
                return ours
            end
            function Quaternion.__mul(q, other)
                local class = getmetatable(other)
                if class == ricochet.Quaternion then return multiply(q, Quaternion.New(other:Get())) end
                return multiply(q, types[class] and Vector3.New(other:Get()) or other)
            end

            -- Reading collider.transform.name takes two calls into C#, where nameOf takes one.
            local wall = { transform = {} }
            local function quicken(reflect)
                return function(bullet, collider)
                    local name = type(collider) == 'userdata' and nameOf(collider)
                    wall.transform.name = name
                    return reflect(bullet, name and wall or collider)
                end
            end
            local newReflector = ricochet.Reflector
            function ricochet.Reflector(options) return quicken(newReflector(options)) end
            ricochet.ReflectBullet = quicken(ricochet.ReflectBullet)";

        /// <summary>Loads the module, and makes C# take its values for Unity's.</summary>
        public static void Open(LuaState state)
        {
            int top = state.LuaGetTop();
            state.LuaPushFunction(Run);
            bool failed = state.LuaPCall(0, 0, 0) != 0;
            string error = failed ? state.LuaToString(-1) : null;
            state.LuaSetTop(top);
            if (failed) throw new LuaException(error);
            Admit<Vector2>(LuaValueType.Vector2);
            Admit<Vector3>(LuaValueType.Vector3);
            Admit<Quaternion>(LuaValueType.Quaternion);
        }

        [MonoPInvokeCallback(typeof(LuaCSFunction))]
        static int Run(IntPtr L)
        {
            byte[] source = System.Text.Encoding.UTF8.GetBytes(Attach);
            LuaDLL.tolua_loadbuffer(L, source, source.Length, "ricochet");
            ricochet_push_opener(L);
            LuaDLL.tolua_pushcfunction(L, NameOf);
            LuaDLL.tolua_pushcfunction(L, Box);
            LuaDLL.lua_pushinteger(L, ObjectTranslator.Get(L).AddObject(Vector3.zero));
            // The second call makes tolua's runtime look up its Lua functions again.
            if (LuaDLL.lua_pcall(L, 4, 0, 0) == 0 && LuaDLL.tolua_openlualibs(L) == 0) return 0;
            return LuaDLL.toluaL_exception(L, new LuaException(LuaDLL.lua_tostring(L, -1)));
        }

        // Gives nothing for whatever is not a live component, and that is then read the usual way.
        [MonoPInvokeCallback(typeof(LuaCSFunction))]
        static int NameOf(IntPtr L)
        {
            try
            {
                var component = ToLua.ToObject(L, 1) as Component;
                if (component == null) return 0;
                LuaDLL.lua_pushstring(L, component.transform.name);
                return 1;
            }
            catch (Exception e)
            {
                return LuaDLL.toluaL_exception(L, e);
            }
        }

        // Lets overloads match a userdata too, where tolua expects one of its tables.
        static void Admit<T>(int valueType) where T : struct
        {
            Func<IntPtr, int, bool> ours = (L, index) =>
                LuaDLL.lua_type(L, index) == LuaTypes.LUA_TUSERDATA && LuaDLL.tolua_getvaluetype(L, index) == valueType;
            Func<IntPtr, int, bool> plain = TypeTraits<T>.Check, nullable = TypeTraits<T?>.Check;
            TypeTraits<T>.Init((L, index) => plain(L, index) || ours(L, index));
            TypeTraits<T?>.Init((L, index) => nullable(L, index) || ours(L, index));
        }

        // For a parameter of type object, tolua takes a userdata's first four bytes as a slot of its
        // pool. So this copies the value to a slot that is kept for the purpose, and names that slot.
        [MonoPInvokeCallback(typeof(LuaCSFunction))]
        static int Box(IntPtr L)
        {
            int valueType = (int)LuaDLL.lua_tonumber(L, 2), slot = (int)LuaDLL.lua_tonumber(L, 3);
            object boxed;
            if (valueType == LuaValueType.Vector2) boxed = ToLua.ToVector2(L, 1);
            else if (valueType == LuaValueType.Vector3) boxed = ToLua.ToVector3(L, 1);
            else boxed = ToLua.ToQuaternion(L, 1);
            ObjectTranslator.Get(L).SetBack(slot, boxed);
            Marshal.WriteInt32(LuaDLL.lua_touserdata(L, 1), slot);
            return 0;
        }
    }
}
