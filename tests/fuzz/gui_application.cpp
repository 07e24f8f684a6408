// For the targets that draw.
#include <QGuiApplication>

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // Never destroyed, because libFuzzer ends the program with exit().
    static const auto* application = new QGuiApplication(*argc, *argv);
    return application ? 0 : 1;
}

/// Only the application's destructor would free the fonts.
extern "C" const char* __lsan_default_suppressions()
{
    return "leak:libharfbuzz\nleak:libfreetype\nleak:libfontconfig\nleak:libQt6Gui\n";
}
