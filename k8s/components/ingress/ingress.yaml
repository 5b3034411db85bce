# It uses the cluster's default class. The controller must pass WebSockets, let them idle for 30 s
# and take bodies of 4 MiB.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: boardroom
spec:
  tls:
    - hosts: [games.example.org]
      secretName: boardroom-tls
  rules:
    - host: games.example.org
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: boardroom
                port: { name: http }
