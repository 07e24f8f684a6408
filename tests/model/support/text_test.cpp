#include "model/support/text.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace scopelens;

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void namesAreNeverReadAsWording()
    {
        const Text text = Text("%2 reads %1, but nothing defines it").arg(Text::name("it`s %2"), QString("100%1"));
        QCOMPARE(text.brief().plain(), "100%1 reads `it`s %2`, but nothing defines it");
        QCOMPARE(text.quoted(), "100%1 reads “it`s %2”, but nothing defines it");
        QCOMPARE(text.wording(), " reads , but nothing defines it");
    }

    void namesThatWouldLookAlikeStayWhole()
    {
        const std::string end = "/a/long/path/to/some/module/weight";
        const Text one = Text::name("encoder" + end);
        QVERIFY(one.brief().plain().size() < one.plain().size());
        const Text both = one + Text::aside("or " + Text::name("decoder" + end));
        QCOMPARE(both.brief().plain(), both.plain());
        QCOMPARE(both.withoutAsides().plain(), one.plain());
    }
};

SCOPELENS_SUITE(TextTest)
#include "text_test.moc"
