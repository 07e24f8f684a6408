#include "tests/app/cli/program.h"
#include "tests/app/web/browser.h"
#include "tests/support/file_forms.h"
#include "tests/support/large_models.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

class PageTest : public QObject {
    Q_OBJECT

    QString pageOf(const QString& arguments)
    {
        QString path = m_folder.filePath(QStringLiteral("page%1.html").arg(m_pages++));
        if (const Result result = run("export " + arguments + " -o " + path); result.status != 0)
            throw std::runtime_error(result.complaints.toStdString());
        return path;
    }

    QString fileOf(const ModelSpec& model) const
    {
        writeModel(model, m_folder.filePath("model.onnx"));
        return m_folder.filePath("model.onnx");
    }

    QString address() { return m_browser->evaluate("location.hash").toString(); }
    QString viewBox() { return m_browser->evaluate("stage.firstChild.getAttribute('viewBox')").toString(); }

    QTemporaryDir m_folder;
    int m_pages = 0;
    std::optional<Browser> m_browser;

private slots:
    void initTestCase()
    {
        if (!Browser::isInstalled())
            QSKIP("Chromium is not installed.");
        m_browser.emplace();
    }

    void cleanup() { QCOMPARE(m_browser->complaints(), QStringList()); }

    void aClickOnACaptureShowsItsDefinition()
    {
        Browser& reader = *m_browser;
        reader.open(pageOf(examplePath("decoding_loop.txtpb")));
        reader.click("#fit");
        reader.click("#stage .capture[data-name=eos_penalty]");
        QVERIFY2(address().startsWith("#trace=eos_penalty"), qPrintable(address()));
        QVERIFY(reader.text("#panel").contains("The way to this read"));
        QVERIFY(reader.evaluate("document.querySelectorAll('.lit.wire').length").toInt() > 1);
        QVERIFY(reader
                .evaluate("[...document.querySelectorAll('.lit')].some((part) => "
                          "part.closest('[data-scope=main]') && part.textContent.includes('eos_penalty'))")
                .toBool());
        reader.click("#back");
        QVERIFY(reader.waitFor("location.hash === '' && !document.querySelector('.lit')"));
    }

    void anAddressLeadsToItsPlace()
    {
        Browser& reader = *m_browser;
        const QString page = pageOf(examplePath("decoding_loop.txtpb") + " --collapsed");
        reader.open(page, "#scope=main/0.body/5.else_branch");
        QVERIFY(reader.text("#crumbs").contains("else_branch") && reader.text("#stage").contains("ArgMax"));
        reader.open(page, "#trace=w_hidden");
        QVERIFY(reader.text("#caption").contains("w_hidden is an initializer"));
        reader.open(page, "#trace=absent");
        QVERIFY(reader.text("#caption").contains("nothing called absent"));
    }

    void alikeLayersAreDrawnOnceAndAllCanBeReached()
    {
        Browser& reader = *m_browser;
        const auto picturesOf = [&](int layers) {
            reader.open(pageOf(fileOf(decoderModel(layers, false))));
            return reader.evaluate("document.querySelectorAll('template').length").toInt();
        };
        const int few = picturesOf(12);
        QCOMPARE(picturesOf(40), few);
        reader.click("#stage .closed-group[data-repeat]");
        QVERIFY2(address().startsWith("#scope="), qPrintable(address()));
        reader.press("/");
        reader.type("layers.31 Softmax");
        reader.press("Enter");
        QVERIFY(reader.text("#caption").contains("layers.31 is built like"));
        QVERIFY(reader.text("#stage .lit").contains("Softmax"));
    }

    void callsAndFindingsCanBeFollowed()
    {
        Browser& reader = *m_browser;
        reader.open(pageOf(examplePath("layers_as_functions.txtpb")), "#node=main:0");
        reader.click("#panel li .link");
        QVERIFY2(address().startsWith("#scope=function"), qPrintable(address()));
        reader.open(pageOf(examplePath("broken_branches.txtpb")));
        reader.click("#panel .link", "bias");
        QVERIFY(address().startsWith("#finding=") && reader.text("#panel").contains("Repair:"));
    }

    void itWorksByKeyboardOnAPhoneAndInTheDark()
    {
        Browser& reader = *m_browser;
        reader.open(pageOf(examplePath("decoding_loop.txtpb")), {}, {360, 740});
        QVERIFY(reader.evaluate("document.documentElement.scrollWidth <= 360 && stage.clientHeight > 300").toBool());
        QSet<QString> views{viewBox()};
        reader.press("+");
        views.insert(viewBox());
        reader.press("ArrowDown");
        views.insert(viewBox());
        reader.drag({200, 300}, {150, 250});
        views.insert(viewBox());
        QCOMPARE(views.size(), 4);
        QCOMPARE(address(), "");
        reader.press("Tab");
        reader.press("Enter");
        QVERIFY(!address().isEmpty());

        const QString ink = "getComputedStyle(document.querySelector('#stage .placeholder text')).fill";
        const QJsonValue light = reader.evaluate(ink);
        reader.click("#theme");
        QVERIFY(reader.evaluate(ink) != light);
    }

    void namesStayTextAndNothingPrivateIsInside()
    {
        const std::string name = "</script><img src=x id=injected>%1&amp;";
        const QString page = pageOf(fileOf({{{{name}},
            {{.name = "w", .externalFile = "gone.bin"}, {.name = "k", .type = "uint8[400]", .lastBytes = "SECRET"}},
            {{"Add", {name, "w"}, {"y"}, name}, {"Identity", {"k"}, {"z"}}}, {{"y"}}}}));
        Browser& reader = *m_browser;
        reader.open(page);
        reader.click("#panel .link", "injected");
        QCOMPARE(reader.text("#panel h1"), QString::fromStdString(name));
        QVERIFY(reader.evaluate("document.getElementById('injected') === null").toBool());
        const QString all = QString::fromStdString(readFile(page))
            + reader.evaluate("Facts.unpack(facts.textContent).then((all) => JSON.stringify(all))").toString();
        QVERIFY(all.contains("gone.bin") && !all.contains(m_folder.path()) && !all.contains("SECRET"));
    }
};

} // namespace

SCOPELENS_SUITE(PageTest)
#include "page_test.moc"
