apiVersion: 1
providers:
  - name: Boardroom
    type: file
    options:
      path: /etc/dashboards
