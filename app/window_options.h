#pragma once

#include "model/analysis/types/assumptions.h"

#include <QStringList>

namespace scopelens {

/// What the command line asks of the window.
struct WindowOptions {
    QStringList models;
    QString member;
    std::string trace;
    std::string scope;
    std::string compareWith;
    Assumptions assumptions;
    std::string profile;
    bool skipFirstRun = false;
};

} // namespace scopelens
