# Prometheus alert rules. They expect the scrape job to be called "menagerie".
groups:
  - name: menagerie
    rules:
      - alert: MenagerieDown
        expr: up{job="menagerie"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer, or refuses the scraper's token"
      - alert: MenagerieNotReady
        expr: menagerie_ready == 0 and menagerie_draining == 0
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} has a world that has stopped or cannot save"
      - alert: MenagerieSavesFailing
        expr: increase(menagerie_save_failures_total[5m]) > 0
        labels: { severity: critical }
        annotations:
          summary: "Saves of {{ $labels.world }} have failed"
      - alert: MenagerieSavesSlow
        expr: histogram_quantile(0.95, sum by (instance, world, le) (rate(menagerie_save_seconds_bucket[5m]))) > 0.5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Saves of {{ $labels.world }} take over half a second"
      - alert: MenagerieLosingTicks
        expr: rate(menagerie_lost_ticks_total[2m]) > rate(menagerie_ticks_total[2m]) / 99
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.world }} is losing over 1% of its ticks"
      - alert: MenagerieOverloaded
        expr: avg_over_time(menagerie_overloaded[5m]) > 0.2
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.world }} is overloaded, and turns joins away"
      - alert: MenagerieThinning
        expr: menagerie_thinning_step > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.world }} has thinned out its updates for 15 minutes"
      - alert: MenagerieTicksSlow
        expr: histogram_quantile(0.99, sum by (instance, world, le) (rate(menagerie_tick_seconds_bucket[5m]))) > 0.05
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Over 1% of the ticks of {{ $labels.world }} overrun their 50 ms"
      - alert: MenagerieEventLoopBlocked
        expr: nodejs_eventloop_lag_p99_seconds{job="menagerie"} > 0.1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "The event loop of {{ $labels.instance }} is delayed by over 100 ms"
      - alert: MenagerieLeftDraining
        expr: menagerie_draining == 1
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has refused joins for an hour"
      - alert: MenagerieWebhookLosingNews
        expr: increase(menagerie_webhook_events_total{outcome!="sent"}[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "Pet news did not reach Discord ({{ $labels.outcome }})"
