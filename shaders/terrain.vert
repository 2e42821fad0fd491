layout(location = 0) in vec3 position;
layout(location = 1) in uvec2 details; // The material; and the face, shade and corner as in TerrainVertex.

out vec3 place;
out vec3 look; // How much light its corner lets in, the haze, and how much of the fine grain shows.
flat out vec3 normal;
flat out vec4 topColour;  // a: the material's pattern.
flat out vec3 faceColour;

const vec3 axes[3] = vec3[](vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1));
const vec3 alongs[3] = vec3[](vec3(0, 1, 0), vec3(1, 0, 0), vec3(0, 1, 0));
const vec3 acrosses[3] = vec3[](vec3(0, 0, 1), vec3(0, 0, 1), vec3(1, 0, 0));

void main()
{
    uint axis = (details.y & 7u) >> 1;
    normal = (details.y & 1u) == 0u ? axes[axis] : -axes[axis];
    float shade = float(details.y >> 3 & 3u) / 3.0;
    float range = distance(position, eye.xyz);

    // Merged faces meet in T shapes, which let specks of sky through unless they overlap a little.
    vec2 corner = stripCorner(int(details.y >> 5));
    vec3 grown = position + (alongs[axis] * corner.x + acrosses[axis] * corner.y) * range * 4e-5;

    place = position;
    look = vec3(1.0 - shade * horizon.w, hazeAt(position), 1.2 - range * 17.0 / (viewRight.w * viewUp.w));
    topColour = materialTops[details.x];
    faceColour = normal.y > 0.5 ? topColour.rgb : materialSides[details.x].rgb;
    gl_Position = worldToClip * vec4(grown, 1.0);
}
