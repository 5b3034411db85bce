# Whatever these policies and an overlay's own do not allow is denied. Nodes talk only through
# Redis, never to each other.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: boardroom
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: boardroom
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: monitoring
      ports: [{ port: admin }]
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    # An OpenTelemetry collector.
    - to:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: monitoring
      ports: [{ port: 4318 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: boardroom-gateway
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/component: gateway
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: http }]
