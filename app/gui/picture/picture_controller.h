#pragma once

#include "app/gui/document/document.h"
#include "app/gui/picture/prepared_picture.h"

namespace scopelens {

class Requests;
struct TensorSource;

/// What a selection may do to the picture.
enum class RevealPolicy : std::uint8_t {
    Never,      ///< It stays as it is.
    IfItLeads,  ///< For a click on the picture: it moves only where the target leads somewhere else.
    Definition, ///< Whatever hides the target or its trace opens. Of a read too long to show, the definition is seen.
    Reader,     ///< The same, but the reader is seen.
};

/// What is open, selected and traced in one picture of a document, and the jobs that keep its canvas up to date.
class PictureController : public QObject {
    Q_OBJECT

public:
    PictureController(Document& document, Canvas& canvas, PreferenceStore& preferences, PreparedPicture picture);

    Document& document() const { return m_document; }
    const ResolvedModel& resolved() const { return m_document.resolved(); }
    Canvas& canvas() const { return m_canvas; }
    const Preferences& preferences() const { return m_preferences.current(); }
    const ViewState& view() const { return m_navigation.here.view; }
    const Address& selection() const { return m_navigation.here.selection; }
    const Trace& trace() const { return m_navigation.here.trace; }
    const History& history() const { return m_navigation.history; }
    const Moment& moment() const { return m_moment; }
    const Navigation& navigation() const { return m_navigation; }
    /// Counts the changes to the navigation, so that what was prepared from an earlier one can be told.
    std::uint64_t revision() const { return m_revision; }
    /// What the canvas shows now.
    SceneRequest request() const;

    Job& layingOut() { return m_layout; }
    const Job& tracing() const { return m_reaching; }
    /// Stops both, and returns to what is drawn.
    void cancel();
    /// For the document's new model.
    void adopt(PreparedPicture picture);
    /// Carries out what panels ask of the picture.
    void serve(const Requests& requests);
    /// Lays a comparison over the picture. With a builder, which splits other stacks, it is laid out anew.
    void setChanges(std::shared_ptr<const ChangeMap> changes, std::shared_ptr<DiagramBuilder> builder = {});
    /// Whether harmless findings have marks.
    void showHints(bool show);
    /// Goes where another picture has led, and leaves the camera to the caller.
    void follow(NavigationState there) { moveTo(std::move(there), {}); }

    void select(const Address& target, RevealPolicy policy = RevealPolicy::Definition);
    void highlight(const Trace& trace, const Address& focus);
    void highlightReach(bool upstream);
    /// The reads of the traced value, by scope, and which of them is traced.
    struct ReadPosition {
        std::vector<ReadId> reads;
        std::optional<std::size_t> index;
    };
    ReadPosition readPosition() const;
    /// To the next read, or with -1 the previous one.
    void stepRead(int direction);
    /// Drops the selection and the trace, and shows again what they had left out.
    void clear();
    /// Draws only the selection and its neighbours.
    void focus();
    /// Adds one step to the focus, or starts one.
    void growFocus(bool upstream);
    /// As --trace and --scope ask; either may be empty.
    void goTo(const QString& name, const QString& scopeId);

    void toggle(const ClusterKey& cluster);
    /// For a cluster that need not be in view.
    void toggleAndShow(const ClusterKey& cluster);
    void toggleSelected();
    void setAllOpen(bool open);
    /// Returns to what was open at first.
    void showOverview();
    void setShortLists(bool shorten);
    /// Whether any arithmetic has been unfolded.
    bool canRefold() const;
    void refold();
    /// Without a cluster, shows the whole model again. Either way it leaves an excerpt.
    void viewAlone(const std::optional<ClusterKey>& cluster);
    void viewTensor(TensorId tensor, const QString& name);
    /// What the value holds at the moment, or else in the file; nothing where it holds neither.
    void viewValue(ValueId value, const CallPath& calls);
    /// Ignores a moment of another run.
    void stepTo(const Moment& moment);
    /// The Loop around the selection, one iteration on or, with -1, back.
    void stepIteration(int direction);
    void goToCulprit();
    void back();
    void forward();

signals:
    /// The scene or the navigation state is different.
    void changed();

private:
    using CameraMove = std::function<void()>;

    bool leadsElsewhere(const Address& target, const Trace& trace) const;
    void reveal(const Trace& trace, const Address& selection, const Address& goal);
    void showLayer(const ClusterKey& stack, std::optional<std::size_t> layer);
    void showFocus(const Focus& focus);
    /// The view without its excerpt, in which these clusters are still open or closed as they are drawn.
    ViewState outsideExcerpt(const std::vector<ClusterKey>& clusters) const;
    void openList(const Address& cell);
    void viewTensors(std::vector<TensorSource> sources, const QString& name);
    void changeView(ViewState view, CameraMove move);
    NavigationState here() const;
    void moveTo(NavigationState there, CameraMove move);
    void restore(const NavigationState& there);
    void show(NavigationState there, CameraMove move);
    void layOut(CameraMove move);
    CameraMove refocus();
    void present(const std::shared_ptr<const Diagram>& diagram, const CameraMove& move);
    void publish();

    Document& m_document;
    Canvas& m_canvas;
    PreferenceStore& m_preferences;
    Navigation m_navigation;
    std::uint64_t m_revision = 0;
    std::shared_ptr<DiagramBuilder> m_builder;
    std::shared_ptr<const Diagram> m_diagram; ///< Never null. The navigation and the preferences may be ahead of it.
    std::shared_ptr<const ChangeMap> m_changes;
    bool m_showsHints = false;
    Moment m_moment;
    Job m_layout;
    Job m_reaching;
};

} // namespace scopelens
