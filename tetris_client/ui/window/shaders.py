"""GLSL for all that is not text: the ground, rounded boxes, grids of cells and lone pieces.

Each is one quad an instance. Positions come in canvas units and are snapped to whole pixels.
"""

from typing import Final

from tetris_client.settings import palette
from tetris_core.ambience.skins import SKINS, Coat, Skin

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

_TILE: Final = """
uniform sampler2D inks;  // By letter: its colour, and its pattern's number as alpha.

// A cell's face is lit at its top and shaded at its foot. `down` runs from 0 to 1.
vec3 lit(vec3 face, float down) {
    face = mix(face, vec3(1.0), 0.3 * max(0.0, 1.0 - down / 0.4));
    return face * (1.0 - max(0.0, down - 0.72));
}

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
"""

# The ground is a mesh that is shaded at its vertices, which spares a software renderer work.
GROUND_COLUMNS: Final = 12
GROUND_ROWS: Final = 8
_GLOWS: Final = "".join(
    f"shade = mix(shade, vec3{colour}, max(0.0, 1.0 - length((place - vec2{at}) / vec2{reach})));"
    for colour, at, reach in palette.GROUND_GLOWS
)
GROUND_VERTEX: Final = f"""#version 330 core
uniform bool has_sky;
uniform vec3 sky_top, sky_bottom;
out vec3 shade;

void main() {{
    vec2 corner = vec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1));
    vec2 place = corner / vec2({GROUND_COLUMNS}, {GROUND_ROWS});
    shade = vec3{palette.GROUND};
    {_GLOWS}
    if (has_sky) shade = mix(sky_top, sky_bottom, place.y);
    shade /= 255.0;
    gl_Position = vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0);
}}
"""
GROUND_FRAGMENT: Final = """#version 330 core
uniform float opacity;
in vec3 shade;
out vec4 colour;

void main() { colour = vec4(shade, opacity); }
"""

BOX_ATTRIBUTES: Final = (4, 2, 4, 4, 3)
BOX_VERTEX: Final = (
    _PRELUDE
    + """
layout(location = 0) in vec4 rect;
layout(location = 1) in vec2 edge;  // The corners' radius, and the border's thickness.
layout(location = 2) in vec4 fill_in;
layout(location = 3) in vec4 border_in;
layout(location = 4) in vec3 style;  // The fade, whether the border is dashed, and the blur.
out vec2 point;
out float opacity;
flat out vec4 shape, fill, border;
flat out vec2 look;  // Dashes to a pixel, and the inverse of the blur.

void main() {
    vec2 start = snapped(rect.xy);
    vec2 size = max(snapped(rect.xy + rect.zw) - start, 1.0);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    float blur = style.z * frame.z;
    point = (corner - 0.5) * (size + 2.0 * blur);
    float thickness = edge.y > 0.0 ? max(1.0, floor(edge.y * frame.z + 0.5)) : 0.0;
    shape = vec4(size / 2.0, min(edge.x * frame.z, min(size.x, size.y) / 2.0), thickness);
    fill = vec4(fill_in.rgb / 255.0, fill_in.a);
    border = vec4(border_in.rgb / 255.0, border_in.a);
    opacity = 1.0 - style.x * (style.x < 0.0 ? corner.y - 1.0 : corner.y);
    look = vec2(style.y / (9.0 * frame.z), blur > 0.0 ? 1.0 / blur : 0.0);
    gl_Position = projected(start + size / 2.0 + point);
}
"""
)
BOX_FRAGMENT: Final = (
    _PRELUDE
    + """
in vec2 point;
in float opacity;
flat in vec4 shape, fill, border;
flat in vec2 look;
out vec4 colour;

void main() {
    float distance = rounded(point, shape.xy, shape.z);
    bool on_dash = fract((abs(point.x) - abs(point.y)) * look.x) < 0.6;
    float edge = shape.w > 0.0 && on_dash ? 1.0 - inside(distance + shape.w) : 0.0;
    // The two are weighed by their opacity, or a faint white fill would whiten the border's edge.
    vec2 weights = vec2(fill.a * opacity * (1.0 - edge), border.a * edge);
    float alpha = weights.x + weights.y;
    float glow = clamp(1.0 - distance * look.y, 0.0, 1.0);
    colour.rgb = mix(fill.rgb, border.rgb, weights.y / max(alpha, 0.001));
    colour.a = alpha * (look.y > 0.0 ? glow * glow : inside(distance));
}
"""
)

PIECE_ATTRIBUTES: Final = (4, 4)
PIECE_VERTEX: Final = (
    _PRELUDE
    + """
layout(location = 0) in vec4 place;  // The centre, the square's side, and the angle.
layout(location = 1) in vec4 form;   // The letter, a bit for each cell, the plate, and opacity.
out vec2 point;
flat out vec4 look, square;  // The latter is its side, a cell's, and the piece's corner.

void main() {
    float side = floor(place.z * frame.z + 0.5);
    float cell = max(2.0, floor(side / 5.0 + 0.3));
    int bits = int(form.y + 0.5);
    vec2 cells = vec2((bits & 0x88) > 0 ? 4 : (bits & 0x44) > 0 ? 3 : 2, bits > 15 ? 2 : 1);
    point = (vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5) * side;
    square = vec4(side, cell, floor((side - cells * cell) / 2.0 + 0.5) - side / 2.0);
    look = form;
    mat2 turn = mat2(cos(place.w), -sin(place.w), sin(place.w), cos(place.w));
    gl_Position = projected(snapped(place.xy - place.z / 2.0) + side / 2.0 + turn * point);
}
"""
)
PIECE_FRAGMENT: Final = (
    _PRELUDE
    + _TILE
    + """
in vec2 point;
flat in vec4 look, square;
out vec4 colour;

void main() {
    vec4 ink = texelFetch(inks, ivec2(int(look.x + 0.5) & 31, 0), 0);
    float cell = square.y, gap = cell < 4.0 ? 0.0 : max(1.0, floor(cell / 14.0));
    vec2 within = (point - square.zw) / cell;
    ivec2 at = ivec2(floor(within));
    bool filled = at.x >= 0 && at.x < 4 && at.y >= 0 && at.y < 2
        && ((int(look.y + 0.5) >> (at.y * 4 + at.x)) & 1) == 1;
    vec2 half_size = vec2(cell - gap) / 2.0;
    float tile = inside(rounded(fract(within) * cell - half_size, half_size, cell * 0.16));
    tile = filled ? tile : 0.0;
    float plate = 0.19 * look.z * inside(rounded(point, vec2(square.x / 2.0), square.x * 0.26));
    vec3 face = lit(ink.rgb, fract(within.y));
    int pattern = int(ink.a * 255.0 + 0.5);
    if (pattern > 0 && cell >= 7.0) {
        face *= 1.0 - 0.62 * inside(mark(pattern, fract(within) - half_size / cell) * cell);
    }
    colour = vec4(mix(ink.rgb, face, tile), max(tile, plate) * look.w);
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
_INKS: Final = {"white": "vec3(1.0)", "black": "vec3(0.0)", "own": "own"}


def _coat(coat: Coat) -> str:
    box = coat.left, coat.top, coat.left + coat.width, coat.top + coat.height
    style = coat.radius, coat.top_opacity, coat.bottom_opacity
    return f"face = mix(face, {_INKS[coat.ink]}, cover(vec4{box}, vec3{style}, at, side));"


def _skin(skin: Skin) -> str:
    return f"""
const float CORNER = {float(skin.radius)};

// How much of a coat's ink is at a pixel. Its box's edges fall on whole pixels.
float cover(vec4 box, vec3 style, vec2 at, float side) {{
    box = floor(box * side + 0.5);
    vec2 size = max(box.zw - box.xy, 1.0), within = at - box.xy;
    float opacity = mix(style.y, style.z, clamp(within.y / size.y, 0.0, 1.0));
    return opacity * inside(rounded(within - size / 2.0, size / 2.0, style.x * side));
}}

vec3 coated(vec3 own, vec2 at, float side) {{
    vec3 face = own;
    {" ".join(map(_coat, skin.coats))}
    return face;
}}
"""


_GRID_FRAGMENT: Final = (
    _TILE
    + """
uniform sampler2D letters;
in vec2 point;  // In cells.
flat in vec4 grid;
flat in vec2 look;
out vec4 colour;

void main() {
    float size = grid.x;
    ivec2 at = min(ivec2(point), ivec2(grid.zw) - 1);
    int index = int(grid.y + 0.5) + at.y * int(grid.z + 0.5) + at.x;
    int letter = int(texelFetch(letters, ivec2(index & 255, index >> 8), 0).r * 255.0 + 0.5);
    vec2 pixel = (point - vec2(at)) * size;

    bool ruled = float(at.y) >= look.x && size >= 12.0
        && ((pixel.x < 1.0 && at.x > 0) || (pixel.y < 1.0 && float(at.y) > look.x));
    colour = vec4(0.8, 0.85, 1.0, ruled ? 0.055 : 0.0);
    if (letter < 64) return;

    vec4 ink = texelFetch(inks, ivec2(letter & 31, 0), 0);
    vec3 face = mix(ink.rgb, vec3(0.22, 0.24, 0.30) + 0.12 * ink.g, look.y);
    float gap = size < 7.0 ? 0.0 : max(1.0, floor(size * 0.045 + 0.5));
    vec2 half_size = vec2(size - gap) / 2.0;
    vec2 p = pixel - half_size - ceil(gap / 2.0);
    float radius = size < 7.0 ? 0.0 : size * CORNER;
    float distance = rounded(p, half_size, radius);
    if (letter >= 96) {
        float within = inside(distance + max(1.0, size * 0.07));
        colour = vec4(face, inside(distance) * mix(0.9, 0.14, within));
        return;
    }
    if (size >= 7.0) face = coated(face, p + half_size, size - gap);
    int pattern = int(ink.a * 255.0 + 0.5);
    if (pattern > 0) {
        face *= 1.0 - 0.62 * inside(mark(pattern, p / size) * size);
    }
    colour = vec4(face, inside(distance));
}
"""
)


def grid_fragment(skin: str) -> str:
    """Each skin has a shader of its own, so that a pixel pays only for the one in use."""
    return _PRELUDE + _skin(SKINS[skin]) + _GRID_FRAGMENT
