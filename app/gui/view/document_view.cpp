#include "app/gui/view/document_view.h"

#include "app/gui/view/assumption_bar.h"
#include "app/gui/view/trace_bar.h"
#include "model/analysis/address/address.h"
#include "model/support/plain_text.h"
#include "views/diagram/diagram.h"
#include "views/widgets/breadcrumb.h"

#include "app/gui/edit/edit_bar.h"
#include "views/widgets/box_layouts.h"
#include <QEvent>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>

namespace scopelens {
namespace {

QString hintFor(const ResolvedModel& resolved)
{
    const auto captured = std::ranges::count_if(resolved.names.reads(), &Read::captured);
    if (captured > 0) {
        return QStringLiteral("%2, %1. Click a captured name to trace it to its definition.")
            .arg(counted(captured, "captured read"), counted(resolved.model.scopes.size(), "scope"));
    }
    if (!resolved.groups.empty())
        return "Click + on a group to open it, or a node to see its inputs.";
    return resolved.model.functions.empty()
        ? "Click a node to see its inputs, or a value to highlight its reads."
        : "Click a node to see its inputs, or open a call to look inside its function.";
}

/// Before the panels make their first pages.
Requests& offeringCopies(Requests& requests, DocumentView& view)
{
    QObject::connect(&requests, &Requests::makeCopy, &view, &DocumentView::copyRequested);
    QObject::connect(&requests, &Requests::edit, &view, &DocumentView::editRequested);
    return requests;
}

} // namespace

DocumentView::DocumentView(Document& document, PreferenceStore& preferences, PreparedPicture picture,
    const StripActions& actions, QWidget* status)
    : m_canvas(new Canvas), m_picture(document, *m_canvas, preferences, std::move(picture)),
      m_panels(m_picture, offeringCopies(m_requests, *this)), m_traceBar(new TraceBar(actions.trace, this)),
      m_assumptionBar(new AssumptionBar), m_editBar(new EditBar(actions.edits))
{
    boxColumn(this, {{makeHeader(status)}, {m_canvas, 1}}, flush);
    setFocusProxy(m_canvas);

    m_traceRoom->installEventFilter(this);
    for (QScrollBar* bar : {m_canvas->horizontalScrollBar(), m_canvas->verticalScrollBar()}) {
        bar->setEnabled(false);
        connect(bar, &QScrollBar::rangeChanged, bar, [bar](int least, int most) { bar->setEnabled(least < most); });
    }

    connect(&m_picture, &PictureController::changed, this, &DocumentView::follow);
    connect(m_assumptionBar, &AssumptionBar::editRequested, this, [this] { emit panelRequested(Panel::Flow); });
    connect(m_assumptionBar, &AssumptionBar::clearRequested, &document, [&document] { document.assume({}); });
    m_picture.serve(m_requests);
    follow();
}

QWidget* DocumentView::makeHeader(QWidget* status)
{
    m_breadcrumb = new Breadcrumb(m_requests);
    m_showAll = new QPushButton("Show whole model");
    connect(m_showAll, &QPushButton::clicked, this, [this] { m_picture.viewAlone({}); });

    auto* header = new QFrame;
    header->setObjectName("documentHeader");
    header->setFixedHeight(m_traceBar->restingHeight());
    m_traceRoom = new QWidget;
    QBoxLayout* row = boxRow(
        header, {{m_breadcrumb}, {m_traceRoom, 1}, {m_assumptionBar}, {m_editBar}, {status}}, {QMargins(6, 0, 6, 0)});
    for (const bool upstream : {true, false}) {
        auto* grow = new QPushButton(upstream ? "More upstream" : "More downstream");
        connect(grow, &QPushButton::clicked, this, [this, upstream] { m_picture.growFocus(upstream); });
        row->addWidget(grow);
        m_growButtons.append(grow);
    }
    row->addWidget(m_showAll);
    return header;
}

void DocumentView::follow()
{
    const ResolvedModel& resolved = m_picture.resolved();
    const auto& root = m_picture.view().root;
    const Address& selection = m_picture.selection();
    m_breadcrumb->setPlace(resolved, root && selection == Address() ? *root : clusterAt(resolved, selection));
    m_assumptionBar->follow(*m_picture.document().report());
    m_editBar->follow(m_picture.document().edits().shown(), m_picture.document().edits().hasUnsaved());
    const ExcerptChoice& excerpt = m_picture.view().excerpt;
    m_showAll->setVisible(root || !excerpt.empty());
    for (QPushButton* grow : m_growButtons)
        grow->setVisible(excerpt.focus.has_value());
    const auto [reads, index] = m_picture.readPosition();
    m_traceBar->setReads(reads.size(), index);
    if (std::exchange(m_hinted, m_picture.navigation().resolved) != m_picture.navigation().resolved)
        m_hint = hintFor(resolved);
    const QString caption = captionOf(m_picture.trace(), m_picture.moment());
    const std::size_t pins = m_canvas->scene().traces.size();
    if (!caption.isEmpty())
        m_traceBar->setText(caption, true);
    else if (excerpt.focus)
        m_traceBar->setText(
            QStringLiteral("Only %1 is shown, with %2 upstream and %3 downstream.")
                .arg(nameOf(resolved, excerpt.focus->centre.element), counted(excerpt.focus->upstream, "step"),
                    QString::number(excerpt.focus->downstream)),
            false);
    else if (pins > 0)
        m_traceBar->setText(
            "The picture is dimmed around " + counted(pins, "pinned trace") + ". Notes lists what is pinned.", false);
    else if (m_picture.moment().run)
        m_traceBar->setText("Click a node or a name to see what it held.", false);
    else
        m_traceBar->setText(m_hint, false);
    placeTraceBar();
}

void DocumentView::placeTraceBar()
{
    m_breadcrumb->setMaximumWidth(width() / 2);
    // A trace says where things are, so it may take the breadcrumb's place.
    QRect room(m_traceRoom->x(), 0, m_traceRoom->width(), 0);
    if (m_traceBar->isCrampedIn(room))
        room.setLeft(0);
    m_traceBar->fitTo(room);
}

bool DocumentView::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::Move || event->type() == QEvent::Show)
        placeTraceBar();
    return QWidget::eventFilter(watched, event);
}

} // namespace scopelens
