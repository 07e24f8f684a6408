#include "model/analysis/tracing/trace.h"
#include "model/ir/labels.h"
#include "tests/support/large_models.h"
#include "tests/support/paths.h"
#include "tests/support/random_model.h"
#include "tests/support/suite.h"
#include "tests/views/scenes.h"
#include "views/export/export.h"

#include <QDirIterator>
#include <QTemporaryDir>
#include <QTest>
#include <QXmlStreamReader>

using namespace scopelens;
using namespace scopelens::test;

namespace {

struct Svg {
    std::map<QString, std::vector<QXmlStreamAttributes>> groups; ///< By class.
    QSet<QString> elements;
    QString text;
    QString error;
    int deepest = 0;
};

Svg parse(const QByteArray& bytes)
{
    Svg svg;
    QXmlStreamReader reader(bytes);
    for (int depth = 0; !reader.atEnd();) {
        reader.readNext();
        if (reader.isStartElement()) {
            svg.deepest = std::max(svg.deepest, ++depth);
            svg.elements.insert(reader.name().toString());
            if (reader.name() == u"g")
                svg.groups[reader.attributes().value("class").toString()].push_back(reader.attributes());
        }
        depth -= reader.isEndElement() ? 1 : 0;
        svg.text += reader.text();
    }
    svg.error = reader.hasError() ? reader.errorString() : QString();
    return svg;
}

/// The captures that the SVG has and the model lacks, and the other way round.
QStringList captureMismatches(const std::shared_ptr<const ResolvedModel>& resolved)
{
    const Model& model = resolved->model;
    std::map<QString, int> balance;
    for (const Read& read : resolved->names.reads()) {
        if (read.captured()) {
            ++balance[QString::fromStdString(std::string(model[read.value].name) + "|"
                + scopePath(model, model[read.value].scope) + "|" + scopePath(model, read.scope) + "|"
                + (read.node ? std::to_string(model[read.node].position) : "") + "|" + std::to_string(read.slot))];
        }
    }
    Svg svg = parse(sceneAsSvg(sceneOf(resolved)));
    for (const QXmlStreamAttributes& capture : svg.groups["capture"]) {
        QStringList parts;
        for (const char* name : {"data-name", "data-from", "data-scope", "data-node", "data-slot"})
            parts.append(capture.value(name).toString());
        --balance[parts.join(u'|')];
    }
    QStringList mismatches;
    for (const auto& [capture, count] : balance) {
        if (count != 0)
            mismatches.append(capture);
    }
    if (!svg.error.isEmpty() || svg.groups["scope"].size() != model.scopes.size() + resolved->groups.partitions())
        mismatches.append("scopes " + svg.error);
    return mismatches;
}

ModelSpec shadowedWeight(const std::string& name)
{
    GraphSpec hiding = returning(name);
    hiding.initializers.push_back({name});
    return {{.inputs = {{"flag", "bool[]"}},
        .initializers = {{name}},
        .nodes = {ifNode("flag", {"y"}, hiding, returning(name), name)},
        .outputs = {{"y"}}}};
}

QByteArray contentsOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void everyCapturedReadIsThereOnce()
    {
        for (unsigned seed = 0; seed < 20; ++seed)
            QCOMPARE(
                captureMismatches(resolve(randomModel(seed, {.nodes = seed % 5 == 0 ? 900 : 60, .largestBody = 500}))),
                QStringList());
        for (const ModelSpec& model : {decoderModel(4, true), siblingIfsModel(400), manyCapturesModel(40)})
            QCOMPARE(captureMismatches(resolve(model)), QStringList());
    }

    void everyCapturedReadOfTheCorpusIsThereOnce()
    {
        SKIP_WITHOUT_CORPUS();
        for (QDirIterator files(corpusPath(), {"*.onnx", "*.onnxtxt"}, QDir::Files, QDirIterator::Subdirectories);
            files.hasNext();) {
            const QStringList mismatches = captureMismatches(resolve(files.next()));
            QVERIFY2(mismatches.isEmpty(), qPrintable(files.fileName() + ": " + mismatches.value(0)));
        }
    }

    void scopesAreSiblingsWithinTheirParentsBounds()
    {
        Svg svg = parse(sceneAsSvg(sceneOf(resolve(deepModel(60)))));
        QVERIFY(svg.deepest < 8);
        std::map<QString, QRectF> bounds;
        for (const QXmlStreamAttributes& scope : svg.groups["scope"]) {
            const QStringList numbers = scope.value("data-bounds").toString().split(u' ');
            const QRectF rect(
                numbers[0].toDouble(), numbers[1].toDouble(), numbers[2].toDouble(), numbers[3].toDouble());
            QCOMPARE(scope.hasAttribute("data-parent"), !bounds.empty());
            QVERIFY(bounds.empty() || bounds[scope.value("data-parent").toString()].contains(rect));
            bounds[scope.value("data-scope").toString()] = rect;
        }
        QCOMPARE(bounds.size(), 121U);
    }

    void placeholdersCarryTheirRoles()
    {
        Svg svg = parse(sceneAsSvg(sceneOf(resolve(decoderModel(1, false)))));
        std::map<QString, QString> roles;
        for (const QXmlStreamAttributes& placeholder : svg.groups["placeholder"])
            roles[placeholder.value("data-name").toString()] = placeholder.value("data-role").toString();
        QCOMPARE(roles["tokens"], "input");
        QCOMPARE(roles["logits"], "output");
        QCOMPARE(roles["present.0.key"], "inout");
    }

    void annotationsAreWritten()
    {
        const auto resolved = resolve(shadowedWeight("w"));
        Scene scene = sceneOf(resolved);
        const ValueId weight = valueNamed(resolved->model, "w");
        scene.traces.push_back({elementsOf(*resolved, weight), "the outer one"});
        scene.notes = {{weight, "keep this"}, {{}, "lost its place"}};
        Svg svg = parse(sceneAsSvg(scene, {.title = "Two weights"}));
        QCOMPARE(svg.groups["legend"].size(), 1U);
        QCOMPARE(svg.groups["trace"].size(), 1U);
        QCOMPARE(svg.groups["note"].size(), 2U);
        QCOMPARE(svg.groups["finding"].at(0).value("data-code"), u"shadowing");
        for (const char* words : {"Two weights", "the outer one", "keep this", "(detached) lost its place"})
            QVERIFY2(svg.text.contains(words), words);
        svg = parse(sceneAsSvg(scene, {.legend = false, .findings = false}));
        QVERIFY(svg.groups["legend"].empty() && svg.groups["finding"].empty());
    }

    void namesStayPlainText()
    {
        const std::string name = "<script>\"&]]>\x1b[1m\xff\\N";
        const Scene scene = sceneOf(resolve(shadowedWeight(name)));
        Svg svg = parse(sceneAsSvg(scene));
        QCOMPARE(svg.error, "");
        QVERIFY(!svg.elements.contains("script"));
        QCOMPARE(svg.groups["capture"].at(0).value("data-name"), u"<script>\"&]]>\\x1b[1m\\xff\\N");

        exportScene(scene, m_folder.filePath("names.dot"));
        QVERIFY(contentsOf(m_folder.filePath("names.dot")).contains("<script>\\\"&amp;]]>\\\\x1b[1m\\\\xff\\\\N"));
    }

    void theSameModelGivesTheSameBytes()
    {
        const ModelSpec model = randomModel(7, {.nodes = 1200});
        QVERIFY(sceneAsSvg(sceneOf(resolve(model))) == sceneAsSvg(sceneOf(resolve(model))));
    }

    void eachEndingGivesItsFormat()
    {
        const Scene scene = sceneOf(resolve(shadowedWeight("w")));
        for (const auto& [name, start] :
            {std::pair("a.svg", "<?xml"), {"a.PNG", "\x89PNG"}, {"a.pdf", "%PDF"}, {"a.dot", "digraph"}}) {
            QCOMPARE(exportScene(scene, m_folder.filePath(name)), QStringList());
            QVERIFY2(contentsOf(m_folder.filePath(name)).startsWith(start), name);
        }
        QVERIFY_THROWS_EXCEPTION(Error, exportScene(scene, m_folder.filePath("a.txt")));
    }

    void aFailedExportLeavesTheOldFileWhole()
    {
        const QString path = m_folder.filePath("old.png");
        exportScene(sceneOf(resolve(shadowedWeight("w"))), path);
        const QByteArray old = contentsOf(path);
        const Scene tooTall = sceneOf(resolve(manyCapturesModel(1500)));
        QVERIFY_THROWS_EXCEPTION(Error, exportScene(tooTall, path));
        QVERIFY(contentsOf(path) == old);
        QVERIFY(exportScene(tooTall, m_folder.filePath("tall.svg"), {.howToDrawLess = "Less."})
                .join(u' ')
                .endsWith("to open. Less."));
    }

    void theModelIsNeverOverwritten()
    {
        const QString path = m_folder.filePath("model.svg");
        writeModel(shadowedWeight("w"), path);
        QVERIFY_THROWS_EXCEPTION(Error, exportScene(sceneOf(resolve(path)), m_folder.filePath("./model.svg")));
        QCOMPARE(contentsOf(path).toStdString(), serialize(shadowedWeight("w")));
    }

private:
    QTemporaryDir m_folder;
};

SCOPELENS_SUITE(ExportTest)
#include "export_test.moc"
