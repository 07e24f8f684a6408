#include "tests/app/gui/driver.h"
#include "tests/support/file_forms.h"
#include "tests/support/large_models.h"

#include "tests/support/random_model.h"
#include "tests/support/suite.h"
#include "views/diagram/diagram.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QProcess>
#include <QTest>

#include <random>

using namespace scopelens;
using namespace scopelens::test;

namespace {

struct Outcome {
    QString command;
    QString fault; ///< Empty where the window and the command wrote the same bytes.
};

/// With the export dialog open.
Outcome saveAndRepeat(Driver& user)
{
    QApplication::clipboard()->clear();
    user.clickButton("Copy as Command");
    const QString command = QApplication::clipboard()->text();
    if (command.isEmpty())
        return {command, user.label("Export status")};
    QFile::remove(user.path("window.svg"));
    user.clickButton("Save…");
    user.chooseFile(user.path("window.svg"));

    QProcess shell;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("PATH", QCoreApplication::applicationDirPath() + u':' + environment.value("PATH"));
    shell.setProcessEnvironment(environment);
    shell.setWorkingDirectory(user.path({}));
    shell.start("sh", {"-c", command});
    if (!shell.waitForFinished(120'000) || shell.exitCode() != 0)
        return {command, command + u'\n' + shell.readAllStandardError()};
    const QString written = user.path(QFileInfo(user.document().path()).completeBaseName() + ".svg");
    return {
        command, readFile(written) == readFile(user.path("window.svg")) ? QString() : "Other bytes from " + command};
}

void pin(Driver& user, ValueId value)
{
    user.document().notes().togglePin(value);
    Driver::settle();
}

} // namespace

class CopyCommandTest : public QObject {
    Q_OBJECT

private slots:
    void aFindingAndTheOverviewAreRepeated()
    {
        Driver user;
        writeFile(user.path("it's.txtpb"), readFile(brokenBranches));
        user.open(user.path("it's.txtpb"));
        user.clickRow("Findings", QString::fromStdString(user.document().report()->findings.front().code));
        user.press("Ctrl+E");
        user.choose("Extent", "Around");
        user.find<QLineEdit>("Title").setText("-x $HOME 'quoted'");
        Outcome outcome = saveAndRepeat(user);
        QCOMPARE(outcome.fault, "");
        VERIFY_CONTAINS(outcome.command, "\"finding\":1");

        user.press("Ctrl+Home");
        user.press("Ctrl+E");
        outcome = saveAndRepeat(user);
        QCOMPARE(outcome.fault, "");
    }

    void anyStateOfTheWindowIsRepeated_data()
    {
        QTest::addColumn<unsigned>("seed");
        for (int seed = 0; seed < seedCount(6); ++seed)
            QTest::addRow("%d", seed) << static_cast<unsigned>(seed);
    }

    void anyStateOfTheWindowIsRepeated()
    {
        QFETCH(unsigned, seed);
        std::mt19937 random(seed);
        Driver user;
        if (seed % 3 == 2)
            writeFile(user.path("m.onnx"), readFile(seed % 2 == 0 ? layersAsFunctions : brokenBranches));
        else
            writeModel(seed % 3 == 0 ? withRandomModules(randomModel(seed, {.nodes = 160}), seed)
                                     : decoderModel(4, seed % 2 == 0),
                user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        constexpr std::array keys{"Ctrl+[", "Ctrl+]", "Ctrl+K", "Ctrl+L", "Ctrl+D", "Ctrl+D", "Ctrl+U", "Ctrl+Shift+U",
            "Ctrl+P", "Ctrl+P", "Ctrl+Shift+F", "Ctrl+Up", "F4", "Up", "Alt+0", "Alt+1", "Alt+2", "Alt+3", "Alt+4",
            "Alt+5", "Alt+8", "Alt+9", "Alt+Shift+S", "Alt+Left", "Ctrl+Home", "Esc"};
        for (int round = 0; round < 4; ++round) {
            for (int step = 0; step < 4; ++step) {
                const Diagram& diagram = *user.canvas().scene().diagram;
                const Cluster& cluster = diagram.clusters[ClusterId(random() % diagram.clusters.size())];
                const std::vector<Item>& items = cluster.layout->items;
                const Item* item = items.empty() || random() % 4 == 0 ? nullptr : &items[random() % items.size()];
                if (item && item->kind == Item::Kind::ChooseLayer)
                    continue;
                user.canvas().setCamera(
                    {cluster.corner + (item ? item->rect : cluster.layout->toggleRect()).center(), 1});
                user.canvas().setFocus();
                QTest::mouseClick(user.canvas().viewport(), Qt::LeftButton);
                Driver::settle();
                if (random() % 5 == 0)
                    user.document().notes().add(user.picture().selection().element, "look here");
                user.press(keys.at(random() % keys.size()));
            }
            user.press("Ctrl+E");
            auto& extent = user.find<QComboBox>("Extent");
            extent.setCurrentIndex(static_cast<int>(random() % 3 == 0 ? 0 : random() % extent.count()));
            for (QCheckBox* box : QApplication::activeModalWidget()->findChildren<QCheckBox*>()) {
                if (random() % 5 == 0)
                    box->click();
            }
            Driver::settle();
            QCOMPARE(saveAndRepeat(user).fault, "");
        }
    }

    void aPinOpensNothing()
    {
        Driver user;
        writeFile(user.path("m.txtpb"), readFile(decodingLoop));
        user.open(user.path("m.txtpb"));
        pin(user, user.value("eos_penalty"));
        user.press("Ctrl+[");
        user.press("Ctrl+E");
        QCOMPARE(saveAndRepeat(user).fault, "");
        QVERIFY(!QByteArray::fromStdString(readFile(user.path("m.svg"))).contains("data-op=\"Multinomial\""));
    }
};

SCOPELENS_SUITE(CopyCommandTest)
#include "copy_command_test.moc"
