// Opens ricochet in slua: Ricochet.Open(LuaSvr.mainState). slua's setters take only its own tables,
// so a script converts a value for them: transform.position = Vector3(position:Get()).
using System;
using System.Runtime.InteropServices;

namespace SLua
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

        /// <summary>Lets scripts require the module.</summary>
        public static void Open(LuaState state)
        {
            IntPtr L = state.L;
            LuaDLL.lua_getglobal(L, "package");
            LuaDLL.lua_getfield(L, -1, "preload");
            ricochet_push_opener(L);
            LuaDLL.lua_setfield(L, -2, "ricochet");
            LuaDLL.lua_pop(L, 2);
        }
    }
}
