//! The small networks, the priors and the recorded runs of EM that the lessons show.

use blocktide::roles::{Graph, Kind, RoleCount, Settings};
use blocktide::simulate::{Blocks, MixPrior, Newcomer, shuffled};

fn communities(count: usize, size: usize, [within, between]: [f64; 2], noise: f64) -> Blocks {
    let chances = (0..count * count).map(|at| if at % (count + 1) == 0 { within } else { between }).collect();
    Blocks { sizes: vec![size; count], chances, noise, seed: 1 }
}

fn plain(roles: usize) -> Settings {
    Settings { model: Kind::Sbm, roles: RoleCount::Exactly(roles), ..Settings::default() }
}

#[test]
fn noise_keeps_the_links_and_hides_the_groups() {
    let [clear, noisy] = [0.0, 1.0].map(|noise| communities(3, 50, [0.3, 0.03], noise).draw().unwrap());
    assert!((clear.graph.links.len() as f64 / noisy.graph.links.len() as f64 - 1.0).abs() < 0.1);
    assert!((clear.signal - 13.5 * 13.5 / 18.0).abs() < 1e-9 && noisy.signal < 1e-9);
    let found = clear.graph.fit(plain(3), &clear.groups).unwrap().grouping;
    assert!(found.groups.iter().zip(&clear.groups).all(|(&found, &truth)| found as i32 == truth));
    assert!((found.compatibility[0][0] - 0.3).abs() < 0.04);
    assert!(noisy.graph.fit(plain(3), &noisy.groups).unwrap().grouping.correct.unwrap() < 0.5);
}

#[test]
fn em_never_descends_and_its_best_start_finds_the_truth() {
    let drawn = communities(4, 12, [0.6, 0.08], 0.0).draw().unwrap();
    let end = |seed| {
        let steps = drawn.graph.ascend(4, seed, &drawn.groups).unwrap();
        let bounds: Vec<f64> = steps.iter().filter_map(|step| step.bound).collect();
        assert!(bounds.windows(2).all(|pair| pair[1] > pair[0] - 0.01), "{bounds:?}");
        (bounds[bounds.len() - 1], steps[steps.len() - 1].grouping.correct.unwrap())
    };
    let mut ends: Vec<_> = (1..=20).map(end).collect();
    ends.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!(ends[0].1 < 0.8 && ends[19].1 > 0.95, "{ends:?}");
    assert!((ends[19].0 - drawn.graph.fit(plain(4), &[]).unwrap().score.evidence).abs() < 0.5);
}

#[test]
fn the_priors_have_their_moments() {
    let crowd = MixPrior::Dirichlet { concentrations: [0.5, 1.0, 2.5] }.draw(20_000, 1).unwrap();
    let mean = crowd.mixes.iter().map(|mix| mix[0]).sum::<f32>() / 20_000.0;
    assert!((mean - 0.125).abs() < 0.005);
    assert!((crowd.correlation + (2.5f64 / (3.0 * 1.5)).sqrt()).abs() < 0.02);
    let correlation = |correlation| MixPrior::Normal { spread: 1.5, correlation }.draw(20_000, 1).unwrap().correlation;
    assert!((correlation(0.0) + 0.5).abs() < 0.02 && correlation(1.0) > 0.999);
}

#[test]
fn a_newcomer_has_the_mean_of_its_roles_chances() {
    let compatibility = [[0.8, 0.2, 0.0], [0.4, 0.6, 0.0], [0.0, 0.0, 1.0]];
    let met = Newcomer { mix: [0.5, 0.5, 0.0], compatibility, others: 5000, seed: 1 }.draw();
    for (role, wanted) in [0.6, 0.4, 0.0].into_iter().enumerate() {
        let share = met.linked[role].iter().filter(|&&linked| linked).count() as f64 / 5000.0;
        assert!((met.chances[role] - wanted).abs() < 1e-12 && (share - wanted).abs() < 0.03);
    }
}

#[test]
fn shuffling_keeps_everyone_and_crossing_links_are_counted() {
    let mut order = shuffled(30, 1);
    assert!(!order.is_sorted());
    order.sort_unstable();
    assert!(order.into_iter().eq(0..30));
    assert_eq!(Graph { actors: 4, links: vec![[0, 1], [1, 2], [2, 3]] }.crossing(&[0, 0, 1, 1]), 1);
}

#[test]
fn unsound_input_is_refused() {
    for links in [vec![], vec![[0, 0]], vec![[0, 3]]] {
        assert!(Graph { actors: 3, links }.fit(plain(2), &[]).is_err());
    }
    assert!(Blocks { chances: vec![0.1, 0.2, 0.3, 0.4], ..communities(2, 5, [0.5, 0.1], 0.0) }.draw().is_err());
    assert!(communities(2, 5, [0.5, 0.1], 2.0).draw().is_err());
    assert!(MixPrior::Dirichlet { concentrations: [0.0; 3] }.draw(10, 1).is_err());
}
