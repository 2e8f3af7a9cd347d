"""GLSL for the two things that are not text: rounded boxes, and grids of cells.

Each is one quad an instance. Positions come in canvas units and are snapped to whole pixels.
"""

from typing import Final

_PRELUDE: Final = """#version 330 core
uniform vec4 frame;  // In pixels: the window's width and height, a unit, and the top margin.

float rounded(vec2 point, vec2 half_size, float radius) {
    vec2 outside = abs(point) - half_size + radius;
    return length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0) - radius;
}

float inside(float distance) { return clamp(0.5 - distance, 0.0, 1.0); }

vec2 snapped(vec2 units) { return floor(units * frame.z + 0.5); }

vec4 projected(vec2 pixel) {
    return vec4(2.0 * pixel.x / frame.x - 1.0, 1.0 - 2.0 * (pixel.y + frame.w) / frame.y, 0.0, 1.0);
}
"""

BOX_ATTRIBUTES: Final = (4, 2, 4, 4)
BOX_VERTEX: Final = (
    _PRELUDE
    + """
layout(location = 0) in vec4 rect;
layout(location = 1) in vec2 edge;  // The corners' radius, and the border's thickness.
layout(location = 2) in vec4 fill_in;
layout(location = 3) in vec4 border_in;
out vec2 point;
flat out vec4 shape, fill, border;

void main() {
    vec2 start = snapped(rect.xy);
    vec2 size = max(snapped(rect.xy + rect.zw) - start, 1.0);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    point = (corner - 0.5) * size;
    float thickness = edge.y > 0.0 ? max(1.0, floor(edge.y * frame.z + 0.5)) : 0.0;
    shape = vec4(size / 2.0, min(edge.x * frame.z, min(size.x, size.y) / 2.0), thickness);
    fill = vec4(fill_in.rgb / 255.0, fill_in.a);
    border = edge.y > 0.0 ? vec4(border_in.rgb / 255.0, border_in.a) : fill;
    gl_Position = projected(start + corner * size);
}
"""
)
BOX_FRAGMENT: Final = (
    _PRELUDE
    + """
in vec2 point;
flat in vec4 shape, fill, border;
out vec4 colour;

void main() {
    float distance = rounded(point, shape.xy, shape.z);
    colour = mix(border, fill, inside(distance + shape.w));
    colour.a *= inside(distance);
}
"""
)

TEXTURE_WIDTH: Final = 256
GRID_ATTRIBUTES: Final = (4, 4)
GRID_VERTEX: Final = (
    _PRELUDE
    + """
layout(location = 0) in vec4 place;  // x, y, a cell's size, and the first cell in the texture.
layout(location = 1) in vec4 form;   // Columns, rows, the first ruled row, and greyness.
out vec2 point;
flat out vec4 grid;
flat out vec2 look;

void main() {
    float cell = max(1.0, floor(place.z * frame.z + 0.01));
    point = vec2(gl_VertexID & 1, gl_VertexID >> 1) * form.xy;
    grid = vec4(cell, place.w, form.xy);
    look = form.zw;
    gl_Position = projected(snapped(place.xy) + point * cell);
}
"""
)
GRID_FRAGMENT: Final = (
    _PRELUDE
    + """
uniform sampler2D letters;
uniform sampler2D inks;  // By letter: its colour, and its pattern's number as alpha.
uniform vec3 rule_colour;
in vec2 point;  // In cells.
flat in vec4 grid;
flat in vec2 look;
out vec4 colour;

// The distance to a piece's mark, in a cell that runs from -0.5 to 0.5.
float mark(int pattern, vec2 p) {
    vec2 a = abs(p);
    float slant = pattern == 4 ? p.x + p.y : p.x - p.y;
    if (pattern == 1) return max(a.x - 0.26, a.y - 0.065);
    if (pattern == 2) return abs(length(p) - 0.19) - 0.055;
    if (pattern == 3) return max(max(a.x, a.y) - 0.24, min(a.x, a.y) - 0.055);
    if (pattern == 6) return length(p) - 0.13;
    if (pattern == 7) return max(p.y - 0.16, 0.87 * a.x - 0.5 * p.y - 0.12);
    return max(abs(slant) * 0.707 - 0.06, length(p) - 0.3);
}

void main() {
    float size = grid.x;
    ivec2 at = min(ivec2(point), ivec2(grid.zw) - 1);
    int index = int(grid.y + 0.5) + at.y * int(grid.z + 0.5) + at.x;
    int letter = int(texelFetch(letters, ivec2(index & 255, index >> 8), 0).r * 255.0 + 0.5);
    vec2 pixel = (point - vec2(at)) * size;

    bool ruled = float(at.y) >= look.x && size >= 12.0
        && ((pixel.x < 1.0 && at.x > 0) || (pixel.y < 1.0 && float(at.y) > look.x));
    colour = vec4(rule_colour, ruled ? 1.0 : 0.0);
    if (letter < 64) return;

    vec4 ink = texelFetch(inks, ivec2(letter & 31, 0), 0);
    vec3 face = mix(ink.rgb, vec3(0.22, 0.24, 0.30) + 0.12 * ink.g, look.y);
    float gap = size < 7.0 ? 0.0 : max(1.0, floor(size / 18.0 + 0.5));
    vec2 half_size = vec2(size - gap) / 2.0;
    vec2 p = pixel - half_size - ceil(gap / 2.0);
    float radius = size < 7.0 ? 0.0 : size * 0.13;
    float distance = rounded(p, half_size, radius);
    if (letter >= 96) {
        float within = inside(distance + max(1.0, size * 0.07));
        colour = vec4(face, inside(distance) * mix(0.7, 0.13, within));
        return;
    }
    float lip = 1.0 - inside(p.y - half_size.y + floor(size * 0.13));
    face *= (1.03 - 0.07 * pixel.y / size) * (1.0 - 0.27 * lip);
    int pattern = int(ink.a * 255.0 + 0.5);
    if (pattern > 0) {
        face *= 1.0 - 0.62 * inside(mark(pattern, p / size + vec2(0.0, 0.05)) * size);
    }
    colour = vec4(face, inside(distance));
}
"""
)
