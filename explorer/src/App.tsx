import { lazy, Suspense, useEffect, useRef, useState } from "react";
import { Link, Route, Switch, useLocation } from "wouter";
import { useEdition } from "./api/edition";
import { FormattedText, LoadingIndicator, PageMessage } from "./components/QueryResult";
import { ReviewProvider } from "./components/ReviewProvider";
import { formatCount } from "./format";
import { PaintingPage } from "./pages/painting/PaintingPage";
import { SearchPage } from "./pages/search/SearchPage";

const ArtistPage = lazy(() => import("./pages/artist/ArtistPage"));
const ComparePage = lazy(() => import("./pages/compare/ComparePage"));
const EvidencePage = lazy(() => import("./pages/evidence/EvidencePage"));
const LineagePage = lazy(() => import("./pages/lineage/LineagePage"));
const MapPage = lazy(() => import("./pages/map/MapPage"));
const MotifsPage = lazy(() => import("./pages/motifs/MotifsPage"));
const NetworkPage = lazy(() => import("./pages/network/NetworkPage"));
const PathPage = lazy(() => import("./pages/path/PathPage"));
const ReviewPage = lazy(() => import("./pages/review/ReviewPage"));

const NAVIGATION_LINKS = {
  "/": "Search",
  "/motifs": "Motifs",
  "/compare": "Compare",
  "/lineage": "Lineage",
  "/network": "Network",
  "/path": "Path",
  "/map": "Map",
  "/review": "Review",
};

export function App() {
  const [path] = useLocation();
  const { edition } = useEdition();
  const { mainRef, navigationCount } = useNavigationReset();
  return (
    <ReviewProvider>
      <header className="site-header">
        <a className="skip-link" href="#main">
          Skip to the content
        </a>
        <Link className="brand" href="/">
          Paragone
        </Link>
        <nav aria-label="Sections">
          {Object.entries(NAVIGATION_LINKS).map(([href, name]) => (
            <Link key={href} href={href} aria-current={href === path ? "page" : undefined}>
              {name}
            </Link>
          ))}
          <a href="/graphql">API</a>
        </nav>
        {!!edition?.notices.length && <NoticeList notices={edition.notices} />}
      </header>
      <main id="main" ref={mainRef} tabIndex={-1}>
        {edition === null ? (
          <EmptyCollectionMessage />
        ) : (
          <Routes key={`${path} ${navigationCount}`} />
        )}
      </main>
    </ReviewProvider>
  );
}

function Routes() {
  return (
    <Suspense fallback={<LoadingIndicator />}>
      <Switch>
        <Route path="/paintings/:id">{({ id }) => <PaintingPage id={id} />}</Route>
        <Route path="/artists/:id">{({ id }) => <ArtistPage id={id} />}</Route>
        <Route path="/evidence" component={EvidencePage} />
        <Route path="/compare" component={ComparePage} />
        <Route path="/motifs" component={MotifsPage} />
        <Route path="/lineage" component={LineagePage} />
        <Route path="/network" component={NetworkPage} />
        <Route path="/path" component={PathPage} />
        <Route path="/map" component={MapPage} />
        <Route path="/review" component={ReviewPage} />
        <Route component={SearchPage} />
      </Switch>
    </Suspense>
  );
}

/**
 * Scrolls to the top and focuses `<main>` for screen readers on each link navigation.
 * Back and Forward keep their scroll position.
 */
function useNavigationReset() {
  const mainRef = useRef<HTMLElement>(null);
  const [navigationCount, setNavigationCount] = useState(0);
  useEffect(() => {
    const handlePushState = () => {
      scrollTo(0, 0);
      // A new search on the same page keeps the page's state and the focus.
      if (history.state?.isSamePage) return;
      setNavigationCount((count) => count + 1);
      mainRef.current?.focus({ preventScroll: true });
    };
    // wouter dispatches this event on each `history.pushState` call.
    addEventListener("pushState", handlePushState);
    return () => removeEventListener("pushState", handlePushState);
  }, []);
  return { mainRef, navigationCount };
}

function NoticeList({ notices }: { notices: string[] }) {
  return (
    <details className="notices">
      <summary>{formatCount(notices.length, "note")} on this collection</summary>
      <ul>
        {notices.map((notice) => (
          <li key={notice}>
            <FormattedText text={notice} />
          </li>
        ))}
      </ul>
    </details>
  );
}

function EmptyCollectionMessage() {
  return (
    <PageMessage title="No paintings yet">
      Add some with <code>paragone ingest DIRECTORY</code> and reload this page, or look around an
      invented collection with <code>paragone demo</code>.
    </PageMessage>
  );
}
