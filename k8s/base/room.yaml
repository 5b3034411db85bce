# The tables. They live in Redis, so a room node needs no volume and no stable name.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: boardroom-room
  labels:
    app.kubernetes.io/component: room
spec:
  selector:
    matchLabels:
      app.kubernetes.io/component: room
  template:
    metadata:
      labels:
        app.kubernetes.io/component: room
    spec:
      containers:
        - name: boardroom
          args: [serve, --roles=room]
          # docs/operating.md has the measurements.
          resources:
            requests: { cpu: 250m, memory: 64Mi }
            limits: { memory: 512Mi }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/component: room
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/component: room
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: boardroom-room
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: room
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: boardroom-room
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: boardroom-room }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: AverageValue, averageValue: 600m }
  behavior:
    # Every table of a room node that leaves must be loaded again.
    scaleDown:
      stabilizationWindowSeconds: 900
      policies: [{ type: Pods, value: 1, periodSeconds: 300 }]
