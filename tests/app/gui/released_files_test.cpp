#include "tests/app/gui/driver.h"
#include "tests/support/file_forms.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"
#include "views/diagram/diagram.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

/// The files in tests/released were written by released versions, and are never made again.
class ReleasedFilesTest : public QObject {
    Q_OBJECT

private slots:
    void notesOfFormat1()
    {
        Driver user;
        const QString model = user.path("m.txtpb");
        writeFile(model, readFile(decodingLoop));
        writeFile(notesPathOf(model), readFile(sourcePath("tests/released/format_1.notes.json")));
        user.open(model);
        const PlacedNotes& placed = user.document().notes().placed();
        ElementSet places;
        std::ranges::transform(placed.notes, std::back_inserter(places), &PlacedNotes::Entry::element);
        QCOMPARE(places, (ElementSet{Model::main, user.node("embed"), user.value("eos_penalty")}));
        QCOMPARE(placed.pins, std::vector{user.value("eos_penalty")});
    }

    void unversionedSettings()
    {
        Driver user;
        const QSettings released(sourcePath("tests/released/scopelens.conf"), QSettings::IniFormat);
        user.restart([&] {
            for (const QString& key : released.allKeys())
                userSettings().setValue(key, released.value(key));
        });
        VERIFY_CONTAINS(user.rows("Recent files"), "m.txtpb");
        user.open(decodingLoop);
        const Scene& scene = user.canvas().scene();
        QVERIFY(scene.diagram->options.showTypes && scene.diagram->options.leftToRight && !scene.allCaptureLines);
        QVERIFY(user.shows("Note") && user.shows("Roles") && user.shows("Details"));
    }
};

SCOPELENS_SUITE(ReleasedFilesTest)
#include "released_files_test.moc"
