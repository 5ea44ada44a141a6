-- What the manual does not name moves to a schema of its own. Earlier migrations describe the tables.
create schema _internal;

drop view if exists adjacency_blocks;
drop view if exists comparison_ratios;
drop view if exists degree_curves;
drop view if exists run_comparison;
drop view if exists run_finalists;
drop view if exists run_fit_counts;
drop view if exists run_fit_measures;
drop view if exists run_fit_sizes;
drop view if exists run_fits;
drop view if exists run_holdout;
drop view if exists run_intervals;
drop view if exists run_mechanisms;
drop view if exists run_properties;
drop view if exists run_ranges;
drop view if exists run_ranking;
drop view if exists run_realizations;

create table _internal.replicates as from replicates;
drop table replicates;
create table _internal.fits as from fits;
drop table fits;
create table _internal.fit_studies as from fit_studies;
drop table fit_studies;
create table _internal.fit_snapshots as from fit_snapshots;
drop table fit_snapshots;
create table _internal.fit_attempts as from fit_attempts;
drop table fit_attempts;
create table _internal.fit_counts as from fit_counts;
drop table fit_counts;
create table _internal.fit_ranges as from fit_ranges;
drop table fit_ranges;
create table _internal.descriptions as from descriptions;
drop table descriptions;
create table _internal.degree_bins as from degree_bins;
drop table degree_bins;
create table _internal.degree_laws as from degree_laws;
drop table degree_laws;
create table _internal.distance_bins as from distance_bins;
drop table distance_bins;
create table _internal.clustering_bins as from clustering_bins;
drop table clustering_bins;
create table _internal.node_triangles as from node_triangles;
drop table node_triangles;
create table _internal.component_bins as from component_bins;
drop table component_bins;
create table _internal.mechanism_totals as from mechanism_totals;
drop table mechanism_totals;
create table _internal.mechanism_intervals as from mechanism_intervals;
drop table mechanism_intervals;
create table _internal.link_distance_bins as from link_distance_bins;
drop table link_distance_bins;
create table _internal.kronecker_estimates as from kronecker_estimates;
drop table kronecker_estimates;
create table _internal.comparisons as from comparisons;
drop table comparisons;
create table _internal.comparison_measures as from comparison_measures;
drop table comparison_measures;
create table _internal.comparison_bins as from comparison_bins;
drop table comparison_bins;
create table _internal.sweeps as from sweeps;
drop table sweeps;
create table _internal.sweep_measures as from sweep_measures;
drop table sweep_measures;
create table _internal.holdout_scores as from holdout_scores;
drop table holdout_scores;

alter table _internal.descriptions add column assortativity double;
alter table _internal.descriptions add column clustering_3 double;
alter table _internal.descriptions add column clustering_4 double;
alter table _internal.descriptions add column clustering_4_exact boolean;

create table _internal.default_counts (
    run_id integer not null,
    network_id integer not null,
    snapshot integer not null,
    nodes bigint not null,
    k integer not null,
    log10_count double not null
);

comment on table _internal.default_counts is 'For a run that counted other snapshots, the counts at the default ones. Its verdicts rest on these.';

create table _internal.excess_snapshots (
    run_id integer not null,
    network_id integer not null,
    snapshot integer not null,
    nodes bigint not null,
    edges bigint not null,
    moved double not null
);

create table _internal.excess_counts (
    run_id integer not null,
    network_id integer not null,
    replicate integer not null,
    snapshot integer not null,
    k integer not null,
    count double not null,
    exact boolean not null
);

comment on table _internal.excess_counts is 'The cliques of each replicate of rewired-growth, and as replicate 0 those of the network. See clique_excess.';
