#include "model/notes/notes_store.h"
#include "tests/support/file_forms.h"
#include "tests/support/random_model.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#endif

using namespace scopelens;
using namespace scopelens::test;

namespace {

Notes notesSaying(const QStringList& texts)
{
    Notes notes;
    for (const QString& text : texts)
        notes.notes.push_back({{Anchor::Kind::Value, "w", {}, "main", "main"}, text});
    return notes;
}

/// Nothing in it has a name but the values, and both branches use the same ones.
ModelSpec unnamed(const std::vector<std::string>& owners)
{
    GraphSpec graph{.inputs = {{"x"}, {"c", "bool[]"}}};
    for (const std::string& owner : owners)
        graph.nodes.push_back(ifNode("c", {owner}, returning("x"), returning("x")));
    return {graph};
}

} // namespace

class NotesTest : public QObject {
    Q_OBJECT

private slots:
    void everyElementFindsItselfThroughTheFile()
    {
        const QTemporaryDir folder;
        for (unsigned seed = 0; seed < 10; ++seed) {
            const auto resolved = resolve(randomModel(seed));
            ElementSet elements;
            const auto add = [&](const auto& ids) { std::ranges::copy(ids, std::back_inserter(elements)); };
            add(resolved->model.scopes.ids());
            add(resolved->model.nodes.ids());
            add(resolved->model.values.ids());
            Notes notes;
            for (const Element& element : elements)
                notes.notes.push_back({*anchorOf(*resolved, element), "naïve\n\"text\""});
            writeNotes(folder.filePath("n.json"), notes);
            QCOMPARE(readNotes(folder.filePath("n.json")), notes);
            QVERIFY(std::ranges::equal(placeNotes(*resolved, notes).notes, elements, {}, &PlacedNotes::Entry::element));
        }
    }

    void anchorsFollowNamesWhenPositionsShift()
    {
        const auto before = resolve(unnamed({"a", "b"}));
        const auto after = resolve(unnamed({"new", "a"}));
        const auto contents = [](const Model& model, int owner) {
            const NodeId node = model[Model::main].nodes[owner];
            const ScopeId branch = model[node].bodies.back();
            const NodeId inner = model[branch].nodes.front();
            return ElementSet{node, branch, inner, model[inner].outputs.front()};
        };
        AnchorFinder finder(*after);
        const auto found = [&](int owner) {
            ElementSet elements;
            for (const Element& element : contents(before->model, owner))
                elements.push_back(finder.find(*anchorOf(*before, element)));
            return elements;
        };
        QCOMPARE(found(0), contents(after->model, 1));
        QCOMPARE(found(1), ElementSet(4));
    }

    void aFileThatCannotBeUsedIsLeftAlone_data()
    {
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QString>("cause");
        QTest::newRow("cut short") << QByteArray("{\"format\": 1, \"no") << "is damaged";
        QTest::newRow("newer") << QByteArray(R"({"format": 2})") << "newer Scopelens";
        QTest::newRow("foreign") << QByteArray("[1]") << "not a notes file";
        QTest::newRow("no list") << QByteArray(R"({"format": 1, "notes": 3})") << "is damaged";
        QTest::newRow("no anchor") << QByteArray(R"({"format": 1, "notes": [{"text": "t"}]})") << "is damaged";
    }

    void aFileThatCannotBeUsedIsLeftAlone()
    {
        QFETCH(QByteArray, contents);
        QFETCH(QString, cause);
        const QTemporaryDir folder;
        const QString model = folder.filePath("m.onnx");
        writeFile(notesPathOf(model), contents.toStdString());
        NotesStore store(model, folder.filePath("spare"));
        QCOMPARE(store.load(), Notes());
        QVERIFY2(store.problem().contains(cause), qPrintable(store.problem()));
        store.save(notesSaying({"mine"}));
        QCOMPARE(readFile(notesPathOf(model)), contents.toStdString());

        writeNotes(notesPathOf(model), notesSaying({"mended"}));
        NotesStore later(model, folder.filePath("spare"));
        later.save(later.load());
        QCOMPARE(readNotes(notesPathOf(model)), notesSaying({"mine", "mended"}));
        QVERIFY(QDir(folder.filePath("spare")).isEmpty());
    }

    void aFolderThatCannotBeWrittenLosesNothing()
    {
        // Permissions do not stop root, but a folder that is a file stops everyone.
        const QTemporaryDir folder;
        writeFile(folder.filePath("file"), "");
        const QString model = folder.filePath("file/m.onnx");
        NotesStore store(model, folder.filePath("spare"));
        store.save(notesSaying({"one"}));
        QVERIFY(store.problem().contains("cannot be written") && !store.unsaved());
        QCOMPARE(NotesStore(model, folder.filePath("spare")).load(), notesSaying({"one"}));

        NotesStore nowhere(model, folder.filePath("file/spare"));
        QCOMPARE(nowhere.save(notesSaying({"two"})), notesSaying({"two"}));
        QVERIFY(nowhere.unsaved());
    }

    void aFullDiskLeavesTheOldNotes()
    {
#ifdef Q_OS_UNIX
        const QTemporaryDir folder;
        const QString model = folder.filePath("m.onnx");
        NotesStore store(model, folder.filePath("spare"));
        store.save(notesSaying({"old"}));

        // A limit on the size of files fails a write as a full disk does.
        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit full{20, before.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &full);
        const Notes kept = store.save(notesSaying({"old", "new"}));
        setrlimit(RLIMIT_FSIZE, &before);

        QVERIFY(store.unsaved() && store.problem().contains(notesPathOf(model)));
        QCOMPARE(readNotes(notesPathOf(model)), notesSaying({"old"}));
        store.save(kept);
        QCOMPARE(readNotes(notesPathOf(model)), notesSaying({"old", "new"}));
#else
        QSKIP("There is no way to limit the size of files here.");
#endif
    }

    void whatOthersAddIsKept()
    {
        const QTemporaryDir folder;
        const QString model = folder.filePath("m.onnx");
        NotesStore store(model, folder.filePath("spare"));
        store.save(notesSaying({"old"}));
        writeNotes(notesPathOf(model), notesSaying({"old", "theirs"}));
        store.save(notesSaying({"mine"}));
        QCOMPARE(readNotes(notesPathOf(model)), notesSaying({"mine", "theirs"}));
    }
};

SCOPELENS_SUITE(NotesTest)
#include "notes_test.moc"
