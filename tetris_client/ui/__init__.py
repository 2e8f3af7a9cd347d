"""The window and its screens.

Each frame, a screen describes itself to a `Canvas`, and the renderer draws that if it differs from
the last. Only `window` and `launch` touch pyglet, so every screen can be tested without a display.

Imports go one way. `router` picks among the `screens`, which send their requests through `client`.
Below those come `replays`, which needs no server, then `boards`, `app` and `kit`.
"""
