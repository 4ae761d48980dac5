from gamenight.bots.compiling import FunctionT, compile_kernel


def compiled(function: FunctionT) -> FunctionT:
    """Without fastmath, so that a seed gives the same move on any processor."""
    return compile_kernel(function, error_model="numpy")
