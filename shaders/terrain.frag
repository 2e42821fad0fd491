in vec3 place;
in vec3 look;
flat in vec3 normal;
flat in vec4 topColour;
flat in vec3 faceColour;

out vec4 colour;

// How much lighter or darker a cell of the fine grain is. Patterns are numbered as in Palette::Pattern.
float grainOf(vec3 inside, float speck)
{
    vec2 onFace = abs(normal.y) > 0.5 ? inside.xz : vec2(inside.x + inside.z, inside.y);
    vec2 cell = floor(onFace * 8.0);
    float row = floor(cell.y / 4.0);
    bool isJoint = cell.y == row * 4.0 || (topColour.a > 2.5 && mod(cell.x + row * 4.0, 8.0) == 0.0);
    return (speck - 0.5) * (topColour.a == 1.0 ? 0.24 : 0.09) - (isJoint && topColour.a > 1.5 ? 0.16 : 0.0);
}

void main()
{
    vec3 inside = place - normal * 0.03;
    vec3 block = floor(inside);
    vec4 groundHere = groundAt(place.xz + normal.xz * 0.5);
    float nearness = clamp(look.z, 0.0, 1.0);
    float speck = chanceAt(floor(inside * 8.0));

    // The top's colour hangs a little way down the sides, as turf does. Far away it hangs further, or every
    // slope would be a moire of stripes.
    vec3 surface = inside.y - block.y > mix(0.3, 0.62 + 0.2 * speck, nearness) ? topColour.rgb : faceColour;
    float dryness = groundHere.b - 0.5 + clamp(block.y, 0.0, 24.0) * 0.025;
    surface *= 0.965 + 0.06 * chanceAt(block) + grainOf(inside, speck) * nearness + dryness * vec3(0.26, 0.11, 0.04);

    vec3 light = (skylightOn(normal) + sunlightOn(normal) * sunshineAt(place, normal, groundHere)) * look.x;
    colour = vec4(mix(underFog(surface * light, place), horizon.rgb, look.y), 1.0);
}
