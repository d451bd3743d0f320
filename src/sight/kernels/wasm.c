#include "sight/kernels.h"

#ifdef FOGLINE_HAS_WASM_KERNELS
#include "base/wide/wasm.h"

#include "sight/kernels/all.h"

const sight_kernels fogline_wasm_kernels = SIGHT_KERNELS;
#endif
