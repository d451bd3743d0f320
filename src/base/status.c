#include "base/status.h"

#define TEXT(value) #value
#define VERSION_TEXT(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

const char *fogline_version(void) {
    return VERSION_TEXT(FOGLINE_VERSION_MAJOR, FOGLINE_VERSION_MINOR, FOGLINE_VERSION_PATCH);
}

const char *fogline_status_name(fogline_status status) {
    switch (status) {
    case FOGLINE_OK:
        return "ok";
    case FOGLINE_ERROR_NULL:
        return "a required pointer is null";
    case FOGLINE_ERROR_STRUCT_SIZE:
        return "wrong struct size (was its _init called?)";
    case FOGLINE_ERROR_ARGUMENT:
        return "argument out of range";
    case FOGLINE_ERROR_NOT_FINITE:
        return "not a finite number";
    case FOGLINE_ERROR_LIMIT:
        return "past a limit";
    case FOGLINE_ERROR_STALE_ID:
        return "stale id";
    case FOGLINE_ERROR_WRONG_KIND:
        return "id of the wrong kind";
    case FOGLINE_ERROR_OUT_OF_MEMORY:
        return "out of memory";
    case FOGLINE_ERROR_BUFFER_SIZE:
        return "buffer too small";
    case FOGLINE_ERROR_UNSUPPORTED:
        return "not supported here";
    case FOGLINE_ERROR_STATE:
        return "not possible in this state";
    case FOGLINE_ERROR_SAVE_TRUNCATED:
        return "the save is truncated";
    case FOGLINE_ERROR_SAVE_CORRUPT:
        return "the save is corrupt";
    case FOGLINE_ERROR_SAVE_NEWER:
        return "the save is from a newer release";
    case FOGLINE_ERROR_SAVE_MISMATCH:
        return "the save belongs to something else";
    case FOGLINE_ERROR_FILE:
        return "cannot read the file";
    case FOGLINE_ERROR_FORMAT:
        return "malformed file";
    }
    return "unknown status";
}
