#include "tests/app/gui/driver.h"
#include "tests/support/large_models.h"
#include "views/diagram/diagram.h"

#include <QApplication>
#include <QDir>

// Writes the manual's pictures of the real window: scopelens_screenshots FOLDER
namespace {

using namespace scopelens::test;

void save(QWidget& widget, const QString& path)
{
    Driver::settle();
    if (!widget.grab().save(path))
        throw std::runtime_error("Cannot write " + path.toStdString());
}

/// As a careless tool leaves it: one operator exchanged, and one weight renamed without its reads.
void takeComparison(const QString& path)
{
    Driver user;
    ModelSpec model = decoderModel(12, true);
    writeModel(model, user.path("before.onnx"));
    for (NodeSpec& node : graphsOf(model).back()->nodes)
        node.opType = node.opType == "Sigmoid" ? "HardSigmoid" : node.opType;
    model.graph.initializers.back().name += "_fp16";
    writeModel(model, user.path("after.onnx"));
    user.open(user.path("before.onnx"));
    user.clickMenu({"File", "Compare With…"});
    user.chooseFile(user.path("after.onnx"));
    QWidget& window = user.enterComparison(scopelens::After);
    window.resize(1500, 900);
    user.press("F8");
    save(window, path);
}

void takeAll(const QDir& folder)
{
    {
        Driver user(decodingLoop);
        user.window().resize(1400, 1000);
        user.press("Alt+7");

        user.clickLink("Details", "eos_penalty", "Captured reads");
        // The whole width of the model, from its top.
        const double width = user.canvas().scene().diagram->size.width();
        const QSizeF room = user.canvas().viewport()->size();
        const double zoom = room.width() / (width + 120);
        user.canvas().setCamera({{width / 2, (room.height() / 2 - 14) / zoom}, zoom});
        save(user.window(), folder.filePath("trace.png"));
        user.clickButton("Export");
        QApplication::activeModalWidget()->resize(1040, 680); // The offscreen platform's screen is smaller.
        user.choose("Extent", "Around");
        save(*QApplication::activeModalWidget(), folder.filePath("export.png"));
    }
    {
        const QTemporaryDir models;
        writeModel(decoderModel(32, true), models.filePath("decoder.onnx"));
        Driver user(models.filePath("decoder.onnx"));
        user.window().resize(1400, 900);
        user.press("Ctrl+Home");
        save(user.window(), folder.filePath("overview.png"));
    }
    {
        Driver user(brokenBranches);
        user.clickRow("Findings", "shadowing");
        save(user.window(), folder.filePath("findings.png"));
        user.clickLink("Findings", "Repair …");
        QWidget& copy = user.enterComparison(scopelens::After);
        copy.resize(1500, 900);
        user.press("Ctrl+0");
        save(copy, folder.filePath("copy.png"));
    }
    takeComparison(folder.filePath("compare.png"));
    Driver user(layersAsFunctions);
    user.clickMenu({"View", "Theme", "Dark"});
    user.clickButton("Roles");
    user.click({user.node("layer1")});
    user.press("Ctrl+0");
    save(user.window(), folder.filePath("roles.png"));
}

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QTemporaryDir settings;
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
    try {
        const QStringList arguments = QApplication::arguments();
        if (arguments.size() != 2 || !QDir().mkpath(arguments[1]))
            throw std::runtime_error("Usage: scopelens_screenshots FOLDER");
        takeAll(arguments[1]);
    } catch (const std::exception& error) {
        qCritical("%s", error.what());
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
