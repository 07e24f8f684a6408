#include "tests/app/gui/driver.h"
#include "tests/support/large_models.h"
#include "views/diagram/diagram.h"
#include "views/export/export.h"

#include <QApplication>
#include <QDir>
#include <QLineEdit>

// Writes the manual's pictures of the real window: scopelens_screenshots FOLDER
namespace {

using namespace scopelens::test;

void save(QWidget& widget, const QString& path)
{
    Driver::settle();
    if (!widget.grab().save(path))
        throw std::runtime_error("Cannot write " + path.toStdString());
}

/// From the model's top.
void showWholeWidth(const Driver& user)
{
    const double width = user.canvas().scene().diagram->size.width();
    const QSizeF room = user.canvas().viewport()->size();
    const double zoom = room.width() / (width + 120);
    user.canvas().setCamera({{width / 2, (room.height() / 2 - 14) / zoom}, zoom});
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

/// The parts of the picture, with notes as their labels.
void takeNotation(const QString& path)
{
    using namespace scopelens;
    Driver user(decodingLoop);
    user.press("Ctrl+]");
    const Names& names = user.document().resolved().names;
    Scene scene = user.canvas().scene();
    scene.notes = {{user.value("context"), "An input of the model"}, {user.value("w_hidden"), "Weights"},
        {user.node("decode"), "A Loop, with its condition. It owns the scope inside it."},
        {names.output(ScopeId(1), 2), "State. The dashed line takes it to the next iteration."},
        {user.input("recur", 1), "A capture: this name is defined one scope further out."},
        {user.node("mix"), "A node"}, {user.node("choose"), "An If, with a scope for each branch"},
        {names.output(Model::main, 1), "An output of the model"}};
    exportScene(scene, path, {});
}

void takeFlowAndProfile(const QDir& folder)
{
    Driver user(decodingLoop);
    user.window().resize(1400, 1000);
    user.press("Alt+7");
    user.press("Ctrl+7");
    user.find<QLineEdit>("Assume sample").setFocus();
    user.type("false");
    user.press("Return");
    user.select({user.node("choose")});
    save(user.window(), folder.filePath("flow.png"));

    user.clickButton("Clear assumptions");
    user.window().openAll({":/examples/decoding_loop.profile.json"});
    Driver::settle();
    user.select({user.node("recur")});
    user.window().resize(1560, 1000);
    Driver::settle();
    showWholeWidth(user);
    save(user.window(), folder.filePath("profile.png"));
}

void takeRuns(const QDir& folder)
{
    {
        Driver user(":/examples/running_variance.onnxtxt");
        user.window().resize(1400, 900);
        user.press("F9");
        user.press("F8");
        save(user.window(), folder.filePath("run.png"));
    }
    Driver user;
    user.clickLink("Examples", "What a quantizer broke");
    QWidget& window = user.enterComparison(scopelens::After);
    window.resize(1500, 900);
    user.clickButton("Run Both");
    user.clickLink("Changes", "Go there");
    save(window, folder.filePath("divergence.png"));
}

void takeAll(const QDir& folder)
{
    {
        Driver user(decodingLoop);
        user.window().resize(1400, 1000);
        user.press("Alt+7");

        user.clickLink("Details", "eos_penalty", "Captured reads");
        showWholeWidth(user);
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
        user.clickLink("Findings", "In a copy: …");
        QWidget& copy = user.enterComparison(scopelens::After);
        copy.resize(1500, 900);
        user.press("Ctrl+0");
        save(copy, folder.filePath("copy.png"));
    }
    takeNotation(folder.filePath("notation.png"));
    takeFlowAndProfile(folder);
    takeRuns(folder);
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
