#include "app/gui/document_view.h"

#include "app/gui/trace_bar.h"
#include "model/support/plain_text.h"
#include "views/diagram/diagram.h"
#include "views/diagram/instances.h"
#include "views/widgets/breadcrumb.h"
#include "views/widgets/canvas/minimap.h"

#include <QBoxLayout>
#include <QEvent>
#include <QFileInfo>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollBar>

namespace scopelens {
namespace {

/// Work that is over sooner shows no progress, which would only flicker.
constexpr std::chrono::milliseconds patience{200};
constexpr int minimapMargin = 10;
constexpr int leastRoomForMinimap = 420;

QString hintFor(const ResolvedModel& resolved)
{
    const auto captured = std::ranges::count_if(resolved.names.reads(), &Read::captured);
    if (captured > 0) {
        return QStringLiteral("%2, %1. Click a captured name to trace it to its definition.")
            .arg(counted(captured, "captured read"), counted(resolved.model.scopes.size(), "scope"));
    }
    return resolved.model.functions.empty()
        ? "Click a node to see its inputs, or a value to highlight its reads."
        : "Click a node to see its inputs, or open a call to look inside its function.";
}

QWidget* framedMinimap(Canvas* canvas)
{
    auto* minimap = new Minimap;
    minimap->setCanvas(canvas);
    auto* frame = new QFrame(canvas);
    frame->setObjectName("minimapFrame");
    auto* layout = new QVBoxLayout(frame);
    layout->setContentsMargins({});
    layout->addWidget(minimap);
    frame->hide();
    return frame;
}

} // namespace

DocumentView::DocumentView(const QString& path, Requests& requests, const QList<QAction*>& traceActions)
    : m_canvas(new Canvas), m_document(path, *m_canvas), m_traceBar(new TraceBar(traceActions, this)),
      m_minimap(framedMinimap(m_canvas))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeHeader(requests));
    layout->addSpacing(m_traceBar->restingHeight());
    layout->addWidget(m_canvas, 1);
    setFocusProxy(m_canvas);

    m_canvas->viewport()->installEventFilter(this);
    for (QScrollBar* bar : {m_canvas->horizontalScrollBar(), m_canvas->verticalScrollBar()}) {
        bar->setEnabled(false);
        connect(bar, &QScrollBar::rangeChanged, bar, [bar](int least, int most) { bar->setEnabled(least < most); });
    }
    m_traceBar->setText("Opening " + QFileInfo(path).fileName(), false);

    m_patience.setSingleShot(true);
    m_patience.setInterval(patience);
    connect(&m_patience, &QTimer::timeout, m_progress, &QWidget::show);
    connect(m_canvas, &Canvas::cameraMoved, this, &DocumentView::placeMinimap);
    connect(&m_document, &Document::changed, this, &DocumentView::follow);
    connect(&m_document, &Document::activityChanged, this, &DocumentView::showActivity);
    connect(&m_document, &Document::progressed, this, [this](int percent) {
        m_bar->setRange(0, percent > 0 ? 100 : 0);
        m_bar->setValue(percent);
    });
}

QWidget* DocumentView::makeHeader(Requests& requests)
{
    m_breadcrumb = new Breadcrumb(requests);
    m_showAll = new QPushButton("Show whole model");
    connect(m_showAll, &QPushButton::clicked, this, [this] { m_document.viewAlone({}); });

    m_activity = new QLabel;
    m_bar = new QProgressBar;
    m_bar->setAccessibleName("Progress");
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(110, 6);
    auto* cancel = new QPushButton("Cancel");
    connect(cancel, &QPushButton::clicked, this, &DocumentView::cancel);
    m_progress = new QWidget;
    auto* progress = new QHBoxLayout(m_progress);
    progress->setContentsMargins({});
    progress->addWidget(m_activity);
    progress->addWidget(m_bar);
    progress->addWidget(cancel);

    auto* header = new QFrame;
    header->setObjectName("documentHeader");
    header->setFixedHeight(m_breadcrumb->height() + 8);
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins(6, 0, 6, 0);
    row->addWidget(m_breadcrumb, 1);
    row->addWidget(m_progress);
    row->addWidget(m_showAll);
    m_progress->hide();
    m_showAll->hide();
    return header;
}

void DocumentView::setPreferences(const Preferences& preferences, bool dark)
{
    m_wantsMinimap = preferences.minimap;
    m_document.setPreferences(preferences, dark);
}

void DocumentView::cancel()
{
    m_document.cancel();
    if (!m_document.report())
        emit abandoned();
}

void DocumentView::follow()
{
    const ResolvedModel& resolved = m_document.resolved();
    const auto& root = m_document.view().root;
    const ElementInstance& selection = m_document.selection();
    m_breadcrumb->setPlace(resolved, root && selection == ElementInstance() ? *root : clusterAt(resolved, selection));
    m_showAll->setVisible(root.has_value());
    if (std::exchange(m_hinted, m_document.report()->resolved) != m_document.report()->resolved)
        m_hint = hintFor(resolved);
    const QString& caption = m_document.trace().caption;
    const std::size_t pins = m_canvas->scene().traces.size();
    if (!caption.isEmpty())
        m_traceBar->setText(caption, true);
    else if (pins > 0)
        m_traceBar->setText(
            "The picture is dimmed around " + counted(pins, "pinned trace") + ". Notes lists what is pinned.", false);
    else
        m_traceBar->setText(m_hint, false);
    placeOverlays();
}

void DocumentView::showActivity()
{
    const QString activity = m_document.activity();
    if (activity != m_activity->text())
        m_bar->setRange(0, 0);
    m_activity->setText(activity);
    if (activity.isEmpty()) {
        m_patience.stop();
        m_progress->hide();
    } else if (!m_patience.isActive()) {
        m_patience.start();
    }
}

void DocumentView::placeOverlays()
{
    m_traceBar->fitTo({0, m_canvas->y() - m_traceBar->restingHeight(), m_canvas->width(), 0});
    placeMinimap();
}

/// It steps aside where the whole picture is in view anyway, or where it would cover much of the view.
void DocumentView::placeMinimap()
{
    const auto& diagram = m_canvas->scene().diagram;
    const QRect room = m_canvas->viewport()->geometry();
    m_minimap->resize(m_minimap->sizeHint().boundedTo(room.size() / 5));
    // A picture starts at the top, so the foot is where it hides the least.
    QRect place = m_minimap->rect();
    place.moveBottomRight(room.bottomRight() - QPoint(minimapMargin, minimapMargin));
    if (const QRect legend = m_canvas->legendRect().toRect(); legend.intersects(place))
        place.moveBottom(legend.top() - minimapMargin);
    m_minimap->move(place.topLeft());
    m_minimap->setVisible(m_wantsMinimap && diagram && std::min(room.width(), room.height()) >= leastRoomForMinimap
        && !m_canvas->visibleRect().contains(QRectF({}, diagram->size)));
}

bool DocumentView::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show)
        placeOverlays();
    return QWidget::eventFilter(watched, event);
}

} // namespace scopelens
