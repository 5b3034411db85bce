global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - ../monitoring/alerts.yaml

scrape_configs:
  - job_name: boardroom
    dns_sd_configs:
      - names: [gateway, room, engine]
        type: A
        port: 9090
