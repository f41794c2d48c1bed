import networkx as nx
import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from paragone.home import Home
from paragone.model.graph import Resemblance
from paragone.stores.connection import connect
from paragone.stores.graph.centrality import compute_centrality
from paragone.stores.graph.database import Database


@pytest.fixture
def database(empty_settings):
    home = Home.create(empty_settings.home)
    with connect(home, empty_settings) as connection:
        yield Database(connection, home)


def compute_graph_centrality(database, graph, *, per_component=False, **options):
    edges = [Resemblance(str(one), str(other), 1) for one, other in graph.edges]
    scores_by_node = compute_centrality(
        database, [str(n) for n in graph], edges, per_component=per_component, **options
    )
    return {int(id): scores for id, scores in scores_by_node.items()}


def get_score_by_node(scores, name):
    return {node: getattr(node_scores, name) for node, node_scores in scores.items()}


def make_disconnected_graph():
    """Build a graph of several components, including one pair and two isolated nodes."""
    components = [nx.karate_club_graph(), nx.path_graph(3), nx.path_graph(2), nx.empty_graph(2)]
    return nx.disjoint_union_all(components)


def assert_matches_networkx(scores, graph):
    assert get_score_by_node(scores, "degree") == dict(graph.degree)
    assert get_score_by_node(scores, "closeness") == pytest.approx(nx.closeness_centrality(graph))
    assert get_score_by_node(scores, "betweenness") == pytest.approx(
        nx.betweenness_centrality(graph)
    )
    page_rank = nx.pagerank(graph, weight=None, tol=1e-10, max_iter=1000)
    assert get_score_by_node(scores, "page_rank") == pytest.approx(page_rank, abs=1e-5)


@pytest.mark.parametrize(
    "graph", [make_disconnected_graph(), nx.empty_graph(1), nx.empty_graph(3), nx.path_graph(2)]
)
def test_centralities_match_networkx(database, graph):
    assert_matches_networkx(compute_graph_centrality(database, graph), graph)


@hypothesis_settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(2, 30), st.floats(0.02, 0.3), st.integers(0, 1000))
def test_centralities_of_random_graphs_match_networkx(database, size, density, seed):
    graph = nx.gnp_random_graph(size, density, seed)
    assert_matches_networkx(compute_graph_centrality(database, graph), graph)


def test_sampled_betweenness_approximates_exact_betweenness(database):
    graph = nx.barabasi_albert_graph(400, 3, seed=0)
    exact = nx.betweenness_centrality(graph)
    estimate = get_score_by_node(
        compute_graph_centrality(database, graph, max_sample_size=100), "betweenness"
    )
    assert estimate != pytest.approx(exact, rel=0.01)
    for top_node in sorted(exact, key=exact.get)[-5:]:
        assert estimate[top_node] == pytest.approx(exact[top_node], rel=0.3)


def test_per_component_normalizes_within_each_component(database):
    graph = make_disconnected_graph()
    scores = compute_graph_centrality(database, graph, per_component=True)
    for nodes in nx.connected_components(graph):
        component, scores_by_node = graph.subgraph(nodes), {node: scores[node] for node in nodes}
        assert get_score_by_node(scores_by_node, "closeness") == pytest.approx(
            nx.closeness_centrality(component)
        )
        assert get_score_by_node(scores_by_node, "betweenness") == pytest.approx(
            nx.betweenness_centrality(component)
        )


def test_communities_match_cliques_and_are_numbered_by_descending_size(database):
    graph = nx.disjoint_union_all([nx.complete_graph(4), nx.complete_graph(6), nx.empty_graph(1)])
    graph.add_edge(0, 4)
    assert list(
        get_score_by_node(compute_graph_centrality(database, graph), "community").values()
    ) == [1] * 4 + [0] * 6 + [2]


def test_late_projection_of_a_killed_ingest_is_ignored_then_dropped(database, monkeypatch):
    graph, run_statement = nx.path_graph(4), database.run_statement
    delayed_parameters = []

    def delay_first_projection(name, **parameters):
        """Run the first projection just before the second, as a slow Neo4j would."""
        if name == "gds/project":
            if not delayed_parameters:
                delayed_parameters.append(parameters)
                raise InterruptedError
            run_statement(name, **delayed_parameters[0])
        return run_statement(name, **parameters)

    with monkeypatch.context() as patch:
        patch.setattr(database, "run_statement", delay_first_projection)
        with pytest.raises(InterruptedError):
            compute_graph_centrality(database, nx.complete_graph(4))
        assert_matches_networkx(compute_graph_centrality(database, graph), graph)
    assert len(run_statement("gds/list", prefix=f"paragone-{database.home.id}")) == 1
    compute_graph_centrality(database, graph)
    assert run_statement("gds/list", prefix=f"paragone-{database.home.id}") == []
