in vec3 place;
in vec3 unlit;
flat in vec3 normal;
flat in vec3 sunlit;

out vec4 colour;

void main()
{
#if QUALITY == 0
    colour = vec4(unlit + sunlit, 1.0);
#else
    colour = vec4(unlit + sunlit * sunshineAt(place, normal, groundAt(place.xz)), 1.0);
#endif
}
