// Opens ricochet in xLua: Ricochet.Open(luaEnv). This file must be in the same assembly as xLua's
// sources, like the code that xLua generates.
using System;
using System.Runtime.InteropServices;
using UnityEngine;
using LuaAPI = XLua.LuaDLL.Lua;

namespace XLua
{
    public static class Ricochet
    {
#if (UNITY_IPHONE || UNITY_TVOS || UNITY_WEBGL || UNITY_SWITCH) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "ricochet";
#endif

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern void ricochet_push_opener(IntPtr L);

        const string Attach = @"
            local open, vector2, vector3, quaternion = ...
            package.preload.ricochet = open
            require('ricochet').Attach {
                Vector2 = CS.UnityEngine.Vector2,
                Vector3 = CS.UnityEngine.Vector3,
                Quaternion = CS.UnityEngine.Quaternion,
                typeIds = { Vector2 = vector2, Vector3 = vector3, Quaternion = quaternion },
            }";

        /// <summary>Loads the module, and makes C# take its values for Unity's.</summary>
        public static void Open(LuaEnv env)
        {
            IntPtr L = env.L;
            ObjectTranslator translator = env.translator;
            ricochet_push_opener(L);
            using (var open = new LuaFunction(LuaAPI.luaL_ref(L), env))
            using (LuaFunction attach = env.LoadString(Attach, "ricochet"))
            {
                attach.Call(
                    open,
                    translator.ShareStruct(L, 2, c => new Vector2(c[0], c[1]), v => new[] { v.x, v.y }),
                    translator.ShareStruct(L, 3, c => new Vector3(c[0], c[1], c[2]), v => new[] { v.x, v.y, v.z }),
                    translator.ShareStruct(L, 4, c => new Quaternion(c[0], c[1], c[2], c[3]), q => new[] { q.x, q.y, q.z, q.w }));
            }
        }
    }

    public partial class ObjectTranslator
    {
        // A ricochet value is laid out as generated code lays out a struct. Without that code, this
        // teaches the reflection path to read and write one. Returns the struct's type id.
        internal int ShareStruct<T>(IntPtr L, int count, Func<float[], T> make, Func<T, float[]> split)
        {
            if (!HasCustomOp(typeof(T)) && !custom_get_funcs.ContainsKey(typeof(T)))
            {
                var floats = new float[count];
                GetCSObject get = (state, index) =>
                {
                    Marshal.Copy(FloatsOf(state, index), floats, 0, count);
                    return make(floats);
                };
                UpdateCSObject update = (state, index, value) =>
                {
                    // A table is the only other thing that can have been read as a struct.
                    if (LuaAPI.xlua_gettypeid(state, index) == -1) return;
                    Marshal.Copy(split((T)value), 0, FloatsOf(state, index), count);
                };
                registerCustomOp(typeof(T), null, get, update);
            }
            // Generated code learns the id only when it first pushes a value.
            PushByType(L, default(T));
            int typeId = LuaAPI.xlua_gettypeid(L, -1);
            LuaAPI.lua_pop(L, 1);
            return typeId;
        }

        static IntPtr FloatsOf(IntPtr L, int index)
        {
            return new IntPtr(LuaAPI.lua_touserdata(L, index).ToInt64() + 2 * sizeof(int));
        }
    }
}
