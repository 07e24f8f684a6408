#pragma once

#include <QStringList>

namespace scopelens {

/// Creates the application object, and runs the window until it is closed. Without a usable display it says
/// so and ends the process with status 2. `member` chooses among the models of an archive.
int runWindow(int& argc, char** argv, const QStringList& models, const QString& trace, const QString& scope,
    const QString& member = {});

} // namespace scopelens
