#pragma once

#include "app/window_options.h"

namespace scopelens {

/// Creates the application object, and runs the window until it is closed. Without a usable display it says
/// so and ends the process with status 2.
int runWindow(int& argc, char** argv, const WindowOptions& options);

} // namespace scopelens
