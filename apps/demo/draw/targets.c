#include "demo/draw/targets.h"

static void create(targets *targets) {
    targets->picture_texture = gpu_texture(GL_NEAREST);
    targets->picture = gpu_framebuffer(GL_COLOR_ATTACHMENT0, targets->picture_texture);
    targets->depth_texture = gpu_texture(GL_NEAREST);
    targets->depth = gpu_framebuffer(GL_DEPTH_ATTACHMENT, targets->depth_texture);
    glGenFramebuffers(1, &targets->scene);
    glGenRenderbuffers(2, targets->renderbuffers);
}

static void resize(targets *targets, int width, int height) {
    static const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24};
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    targets->width = width;
    targets->height = height;
    glBindTexture(GL_TEXTURE_2D, targets->picture_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glBindTexture(GL_TEXTURE_2D, targets->depth_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, width, height, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, NULL);
    glBindFramebuffer(GL_FRAMEBUFFER, targets->scene);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, targets->renderbuffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, targets->samples, formats[i], width,
                                         height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER,
                                  targets->renderbuffers[i]);
    }
}

void targets_begin(targets *targets, int width, int height) {
    if (!targets->scene) {
        create(targets);
    }
    if (width != targets->width || height != targets->height) {
        resize(targets, width, height);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, targets->scene);
    glViewport(0, 0, width, height);
}

void targets_resolve(const targets *targets) {
    const int width = targets->width;
    const int height = targets->height;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, targets->depth);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, targets->picture);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, targets->picture);
}
