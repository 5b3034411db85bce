apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: boardroom-to-redis
spec:
  podSelector:
    matchExpressions:
      - { key: app.kubernetes.io/component, operator: In, values: [gateway, room, engine] }
  policyTypes: [Egress]
  egress:
    # The usual ports of Redis, Redis over TLS and Sentinel. Put in yours, and narrow it with `to`.
    - ports: [{ port: 6379 }, { port: 6380 }, { port: 26379 }]
