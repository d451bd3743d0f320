#include "sight/kernels.h"

#ifndef FOGLINE_HAS_WASM_KERNELS
#include "base/wide/scalar.h"

#include "sight/kernels/all.h"

const sight_kernels fogline_scalar_kernels = SIGHT_KERNELS;
#endif
