create table descriptions (
    run_id integer not null,
    network_id integer not null,
    snapshot integer not null,
    ticks hugeint,
    directed boolean not null,
    exact boolean not null,
    nodes bigint not null,
    edges bigint not null,
    mean_degree double,
    max_degree bigint,
    max_in_degree bigint,
    max_out_degree bigint,
    degree_exponent double,
    triangles bigint not null,
    mean_clustering double,
    mean_defined_clustering double,
    transitivity double,
    clustering_exponent double,
    components bigint not null,
    giant_nodes bigint not null,
    giant_share double,
    strong_components bigint,
    strong_giant_nodes bigint,
    strong_giant_share double,
    connected_share double,
    connected_share_low double,
    connected_share_high double,
    mean_distance double,
    mean_distance_low double,
    mean_distance_high double,
    diameter bigint,
    diameter_high bigint,
    effective_diameter double,
    effective_diameter_low double,
    effective_diameter_high double,
    expansion double,
    expansion_low double,
    expansion_high double,
    distance_scale double,
    distance_scale_low double,
    distance_scale_high double
);
comment on table descriptions is 'One row per run and described snapshot, numbered from 0. See network_properties.';

create table degree_bins (
    run_id integer not null,
    network_id integer not null,
    snapshot integer not null,
    direction varchar not null,
    degree bigint not null,
    count bigint not null,
    share double not null
);
comment on table degree_bins is 'The rows of degree_distribution, past ones too.';

create table degree_laws (
    run_id integer not null,
    network_id integer not null,
    snapshot integer not null,
    direction varchar not null,
    exponent double,
    min_degree bigint,
    tail_nodes bigint,
    ks_distance double
);
comment on table degree_laws is 'The rows of degree_fits, past ones too.';

create table distance_bins (
    run_id integer not null,
    network_id integer not null,
    snapshot integer not null,
    distance bigint not null,
    pairs ubigint not null,
    share double not null,
    share_low double not null,
    share_high double not null
);
comment on table distance_bins is 'The rows of distance_histogram, past ones too.';

create table clustering_bins (
    run_id integer not null,
    network_id integer not null,
    snapshot integer not null,
    degree bigint not null,
    count bigint not null,
    clustering double not null
);
comment on table clustering_bins is 'The rows of clustering_by_degree, past ones too.';

create table node_triangles (
    run_id integer not null,
    network_id integer not null,
    snapshot integer not null,
    node uinteger not null,
    degree bigint not null,
    triangles bigint not null,
    clustering double
);
comment on table node_triangles is 'The rows of node_clustering, past ones too. A run has them for its last snapshot only.';

create table component_bins (
    run_id integer not null,
    network_id integer not null,
    snapshot integer not null,
    kind varchar not null,
    size bigint not null,
    count bigint not null
);
comment on table component_bins is 'The rows of component_sizes, past ones too.';

create table mechanism_totals (
    run_id integer not null,
    network_id integer not null,
    exact boolean not null,
    attachment_nodes bigint not null,
    attachment_ratio double,
    interval_attachment_ratio double,
    tied_share double,
    new_node_edges bigint not null,
    joining_edges bigint not null,
    closing_edges bigint not null,
    link_distance double,
    link_distance_low double,
    link_distance_high double,
    random_distance double,
    random_distance_low double,
    random_distance_high double
);
comment on table mechanism_totals is 'The rows of growth_mechanisms, past ones too.';

create table mechanism_intervals (
    run_id integer not null,
    network_id integer not null,
    snapshot integer not null,
    ticks hugeint not null,
    nodes bigint not null,
    edges bigint not null,
    attachment_nodes bigint not null,
    attachment_ratio double,
    new_node_edges bigint not null,
    joining_edges bigint not null,
    closing_edges bigint not null,
    link_distance double,
    link_distance_low double,
    link_distance_high double,
    random_distance double,
    random_distance_low double,
    random_distance_high double
);
comment on table mechanism_intervals is 'The rows of snapshot_mechanisms, past ones too.';

create table link_distance_bins (
    run_id integer not null,
    network_id integer not null,
    distance bigint not null,
    count bigint not null,
    share double not null,
    random_share double not null
);
comment on table link_distance_bins is 'The rows of link_distances, past ones too.';
