# Prometheus alert rules. docs/operations.md says what to do for each.
# They take a job to be one pipeline: scrape all of its services under one job name.
groups:
  - name: tenor
    rules:
      - alert: TenorNotReady
        expr: tenor_ready == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot work; its /readyz says why"

      - alert: TenorStageGone
        expr: |
          group by (job, stage) (last_over_time(tenor_lag_records[1d]))
          unless group by (job, stage) (tenor_lag_records)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "No copy of {{ $labels.stage }} is running"

      - alert: TenorBehind
        expr: max by (job, stage) (tenor_lag_seconds) > 60
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.stage }} is over a minute behind"

      - alert: TenorPartitionStalled
        expr: max by (job, stage) (tenor_stalled_partitions) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.stage }} makes no progress on a partition"

      - alert: TenorOffsetsLost
        expr: sum by (job, stage) (increase(tenor_offset_losses_total[1h])) > 0
          or sum by (job, stage) (tenor_offset_losses_total unless tenor_offset_losses_total offset 1h) > 0
        labels: {severity: critical}
        annotations:
          summary: "Records were deleted before {{ $labels.stage }} read them"

      - alert: TenorDeadLetters
        expr: sum by (job, stage) (increase(tenor_dead_letters_total[1h])) > 0
          or sum by (job, stage) (tenor_dead_letters_total unless tenor_dead_letters_total offset 1h) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.stage }} refused records"

      - alert: TenorSourceSilent
        expr: time() - max by (job, source) (tenor_source_last_story_timestamp_seconds) > 6 * 3600
        labels: {severity: warning}
        annotations:
          summary: "No story from {{ $labels.source }} for six hours"

      - alert: TenorOneLabel
        expr: |
          max by (job) (sum by (job, sentiment) (increase(tenor_labels_total[1h])))
          > 0.95 * (sum by (job) (increase(tenor_labels_total[1h])) > 1000)
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Nearly every entity gets the same sentiment"
