/* SDL's window with a GLES 3 context, and the keyboard. */
#ifndef DEMO_WINDOW_H
#define DEMO_WINDOW_H

#include "demo/game/game.h"
#include "demo/settings.h"

#include <SDL.h>

typedef struct window {
    SDL_Window *handle;
    SDL_GLContext context;
} window;

/* An offscreen window needs no display. Close it whether or not this succeeds. */
bool window_open(window *window, int width, int height, bool offscreen);

void window_close(window *window);

/* Adds the keys pressed since the last call to the controls, and switches the settings. Returns
 * false when the player quits. */
bool window_read_keys(settings *settings, controls *controls);

/* Shows the bound framebuffer, which has the window's size in pixels. */
void window_show(const window *window, int width, int height);

#endif
