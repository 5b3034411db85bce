# HTTP and WebSockets. Any request can go to any gateway.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: boardroom-gateway
  labels:
    app.kubernetes.io/component: gateway
spec:
  selector:
    matchLabels:
      app.kubernetes.io/component: gateway
  template:
    metadata:
      labels:
        app.kubernetes.io/component: gateway
    spec:
      containers:
        - name: boardroom
          args: [serve, --roles=gateway, --listen=0.0.0.0:8080, --max-sockets=20000]
          ports:
            - { name: http, containerPort: 8080 }
          # docs/operating.md has the measurements.
          resources:
            requests: { cpu: 250m, memory: 64Mi }
            limits: { memory: 512Mi }
          lifecycle:
            # Load balancers go on sending requests for a moment after a pod is told to stop.
            preStop:
              sleep: { seconds: 5 }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/component: gateway
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/component: gateway
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: boardroom-gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: gateway
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: boardroom-gateway
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: boardroom-gateway }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: AverageValue, averageValue: 600m }
  behavior:
    # Every client of a gateway that leaves must reconnect.
    scaleDown:
      stabilizationWindowSeconds: 900
      policies: [{ type: Pods, value: 1, periodSeconds: 300 }]
---
apiVersion: v1
kind: Service
metadata:
  name: boardroom
spec:
  selector:
    app.kubernetes.io/component: gateway
  ports:
    - { name: http, port: 80, targetPort: http, appProtocol: kubernetes.io/ws }
