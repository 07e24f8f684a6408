#include "model/support/helper_frames.h"
#include "model/support/plain_text.h"
#include "tests/support/file_forms.h"
#include "tests/support/suite.h"
#include "views/layout/engine.h"
#include "views/layout/layered_graph.h"
#include "views/layout/phases.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include <csignal>
#include <sys/wait.h>

using namespace scopelens;
using namespace scopelens::layout;

namespace {

/// One box, `width` boxes beside each other, one box, and so on.
Graph diamonds(int count, Index width, double boxWidth = 60)
{
    Graph graph{{{boxWidth, 20, 0}}, {}};
    for (int diamond = 0; diamond < count; ++diamond) {
        const auto top = static_cast<Index>(graph.boxes.size() - 1);
        for (Index side = top + 1; side <= top + width; ++side) {
            graph.boxes.push_back({boxWidth, 20, 2 * diamond + 1});
            graph.edges.push_back({{top}, {side}, top});
            graph.edges.push_back({{side}, {top + width + 1}, side});
        }
        graph.boxes.push_back({boxWidth, 20, 2 * diamond + 2});
    }
    return graph;
}

bool sidesAreApart(const Graph& graph, const Drawing& drawing)
{
    return std::abs(drawing.corners[1].x - drawing.corners[2].x) > graph.boxes[1].width;
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

private slots:
    void aSideBranchSinksToItsReader()
    {
        const std::vector gravities(5, Gravity::Late);
        const std::vector<Link> links{{0, 1}, {1, 2}, {2, 4}, {3, 4}};
        QCOMPARE(assignRanks(gravities, links), (std::vector{1, 2, 3, 3, 4}));
    }

    void aCycleLosesOneLink()
    {
        const std::vector<Link> links{{0, 1}, {1, 2}, {2, 0}};
        const std::vector<int> ranks = assignRanks(std::vector(3, Gravity::Late), links);
        QCOMPARE(std::ranges::count_if(links, [&](Link link) { return ranks[link.from] >= ranks[link.to]; }), 1);
    }

    void runsThatOverlapGetTheirOwnLanes()
    {
        const std::vector<layout::Run> runs{{0, 0, 100}, {50, 50, 150}, {300, 300, 400}};
        const Lanes lanes = assignLanes(runs);
        QCOMPARE(lanes.laneOf, (std::vector{1, 0, 0}));
        QCOMPARE(lanes.count, 2);
    }

    void repeatedLayersGiveFewDistinctPieces()
    {
        std::set<Piece> distinct;
        const std::vector<Slab> slabs = cut(LayeredGraph(diamonds(2000, 3)));
        for (const Slab& slab : slabs) {
            for (const Part& part : slab.parts)
                distinct.insert(part.piece);
        }
        QVERIFY(slabs.size() > 20);
        QVERIFY(distinct.size() <= 4);
    }

    void graphvizTakesHugeBoxes()
    {
        const std::array graphs{diamonds(2, 2, 150'000)};
        Engine engine;
        QVERIFY(sidesAreApart(graphs[0], engine.arrange(graphs).front()));
        QVERIFY(engine.failures().empty());
    }

    void aFailingHelperCostsOnlyPolish_data()
    {
        QTest::addColumn<QByteArray>("script");
        QTest::addColumn<QString>("failure");
        QTest::newRow("killed") << QByteArray("kill -KILL $$") << "crashed";
        QTest::newRow("short answer") << QByteArray("head -c 8 /dev/zero; exec cat >/dev/null")
                                      << "gave a wrong answer";
    }

    void aFailingHelperCostsOnlyPolish()
    {
        QFETCH(QByteArray, script);
        QFETCH(QString, failure);
        const std::array graphs{diamonds(3, 2)};
        Engine engine(writeHelper(script));
        QVERIFY(sidesAreApart(graphs[0], engine.arrange(graphs).front()));
        QVERIFY(engine.failures() == std::set{failure.toStdString()});
    }

    void helpersAreKeptAndOneThatDiedIdleIsNoFailure()
    {
        const QString list = m_folder.filePath("started");
        const QString program = QCoreApplication::applicationDirPath() + "/scopelens-layout";
        Engine engine(writeHelper(("echo $$ >>" + shellLine({list}) + "; exec " + shellLine({program})).toUtf8()));
        const auto started = [&] {
            return QString::fromStdString(test::readFile(list)).split(u'\n', Qt::SkipEmptyParts);
        };
        for (int round = 0; round <= QThread::idealThreadCount(); ++round)
            engine.arrange(std::array{diamonds(1, 2, 40 + 16 * round)});
        const QStringList first = started();
        QVERIFY(!first.isEmpty() && first.size() <= QThread::idealThreadCount());

        for (const QString& process : first) {
            siginfo_t ignored;
            QCOMPARE(kill(process.toInt(), SIGKILL), 0);
            QCOMPARE(waitid(P_PID, process.toInt(), &ignored, WEXITED | WNOWAIT), 0);
        }
        engine.arrange(std::array{diamonds(1, 3)});
        QVERIFY(started().size() > first.size());
        QVERIFY(engine.failures().empty());
    }

    void cancellingDoesNotWaitForTheHelper()
    {
        const std::array graphs{diamonds(3, 2)};
        Engine engine(writeHelper("exec sleep 3000"));
        std::stop_source stop;
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, engine.arrange(graphs, {stop.get_token(), [&](double) { stop.request_stop(); }}));
        QVERIFY(engine.failures().empty());
    }

    void theHelperEndsInTheMiddleOfItsWorkWhenItsInputCloses()
    {
        // Far more crossings than Graphviz can sort out while this test runs.
        constexpr Index side = 200;
        constexpr Index ranks = 10;
        Piece piece;
        for (Index vertex = 0; vertex < ranks * side; ++vertex) {
            piece.vertices.push_back({static_cast<std::int32_t>(vertex / side), 20});
            for (Index step = 1; vertex >= side && step <= 20; ++step)
                piece.segments.push_back({(vertex / side - 1) * side + (vertex * step + step * step) % side, vertex});
        }
        protocol::LayoutRequestT request;
        for (const Vertex& vertex : piece.vertices)
            request.vertices.emplace_back(vertex.rank, vertex.width);
        for (const Segment& segment : piece.segments)
            request.segments.emplace_back(segment.from, segment.to, 0, 0, 1);
        QProcess helper;
        helper.start(QCoreApplication::applicationDirPath() + "/scopelens-layout", {});
        helper.write(QByteArray::fromStdString(protocol::encode(protocol::messageOf(request))));
        while (helper.bytesToWrite() > 0)
            QVERIFY(helper.waitForBytesWritten());
        helper.closeWriteChannel();
        QVERIFY(helper.waitForFinished());
        QCOMPARE(helper.exitStatus(), QProcess::NormalExit);
        QCOMPARE(helper.exitCode(), 0);
        QVERIFY(helper.readAll().isEmpty());
    }

private:
    QString writeHelper(const QByteArray& script)
    {
        QFile file(m_folder.filePath("helper"));
        if (file.open(QIODevice::WriteOnly))
            file.write("#!/bin/sh\n" + script + "\n");
        file.setPermissions(QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        return file.fileName();
    }

    QTemporaryDir m_folder;
};

SCOPELENS_SUITE(LayoutTest)
#include "layout_test.moc"
